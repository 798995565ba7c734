package dev.statekit.jobs.table;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column that the user named, or a key nested in one.
 *
 * @param path the keys below the column, with dots between them; empty for the whole cell
 */
public record Field(String name, int position, String path) implements Serializable {
    public String of(Row row) {
        return in(row.cells().get(position));
    }

    /** The value in a cell of the column, or an empty text if it has none. */
    public String in(String cell) {
        if (path.isEmpty()) {
            return cell;
        }
        try (JsonParser json = JsonRecords.JSON.createParser(cell)) {
            json.nextToken();
            return Objects.requireNonNullElse(find(cell, json, path), "");
        } catch (IOException plainText) {
            return "";
        }
    }

    /** Goes token by token, so that numbers keep their spelling and a key may itself hold a dot. */
    private static @Nullable String find(String cell, JsonParser json, String path) throws IOException {
        String found = null;
        while (found == null && json.nextToken() == JsonToken.FIELD_NAME) {
            String key = json.currentName();
            JsonToken value = json.nextToken();
            int start = (int) json.currentTokenLocation().getCharOffset();
            if (value == JsonToken.START_OBJECT && path.startsWith(key + ".")) {
                found = find(cell, json, path.substring(key.length() + 1));
                continue;
            }
            json.skipChildren();
            if (key.equals(path) && value != JsonToken.VALUE_NULL) {
                found = value.isScalarValue()
                        ? json.getText()
                        : cell.substring(start, (int) json.currentLocation().getCharOffset());
            }
        }
        return found;
    }
}

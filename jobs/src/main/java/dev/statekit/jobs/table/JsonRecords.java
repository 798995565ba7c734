package dev.statekit.jobs.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.statekit.jobs.cli.BadInput;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import java.util.function.BiConsumer;

/** The objects of a JSON Lines file, with each value as text. */
final class JsonRecords implements Closeable {
    static final JsonFactory JSON = JsonFactory.builder()
            // Python writes NaN and Infinity.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.CELL_CHARS)
                    .maxNumberLength(Limits.CELL_CHARS)
                    .maxNameLength(Limits.CELL_CHARS)
                    .build())
            .build();

    private final TextFile file;
    private final JsonParser parser;
    private long line;

    JsonRecords(TextFile file) throws IOException {
        this.file = file;
        parser = JSON.createParser(file.open());
    }

    /** Hands over the keys and values of the next object that has any, or returns false at the end. */
    boolean next(BiConsumer<String, String> field) throws IOException {
        try {
            do {
                line = 0;
                JsonToken token = parser.nextToken();
                if (token == null) {
                    return false;
                }
                line = parser.currentTokenLocation().getLineNr();
                if (token != JsonToken.START_OBJECT) {
                    throw error("a row must be a JSON object. Write one {...} on each line, with no [ ] around them.");
                }
            } while (parser.nextToken() == JsonToken.END_OBJECT);
            int chars = 0;
            do {
                String key = whole(parser.currentName());
                String value = whole(value());
                chars += key.length() + value.length();
                if (chars > Limits.ROW_CHARS) {
                    throw error(Limits.ROW_TOO_LONG);
                }
                field.accept(key, value);
            } while (parser.nextToken() != JsonToken.END_OBJECT);
            return true;
        } catch (StreamConstraintsException e) {
            throw error(Limits.CELL_TOO_LONG);
        } catch (JsonEOFException e) {
            throw error("the file ends in the middle of this row.");
        } catch (JsonProcessingException e) {
            // Jackson goes on to name its own settings, which mean nothing to a user.
            String cause =
                    e.getOriginalMessage().replaceFirst("(?s)(: enable `| \\(for | \\(not recog| \\(start).*", "");
            throw error("the row is not valid JSON. " + TextFile.printable(cause) + ".");
        }
    }

    /** The line on which the latest object starts. */
    long line() {
        return line > 0 ? line : parser.currentLocation().getLineNr();
    }

    BadInput error(String cause) {
        return file.error(line(), cause);
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    private String value() throws IOException {
        return switch (parser.nextToken()) {
            case VALUE_NULL -> "";
            case START_OBJECT, START_ARRAY -> nested();
            default -> parser.getText();
        };
    }

    /** Copies token by token, so that numbers keep their spelling. */
    private String nested() throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = JSON.createGenerator(text)) {
            while (true) {
                if (parser.currentToken().isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
                int depth = parser.getParsingContext().getNestingDepth();
                if (depth > Limits.JSON_DEPTH) {
                    throw error(Limits.TOO_DEEP);
                }
                if (text.getBuffer().length() + copy.getOutputBuffered() > Limits.CELL_CHARS) {
                    throw error(Limits.CELL_TOO_LONG);
                }
                if (depth == 1) {
                    break;
                }
                parser.nextToken();
            }
        }
        return text.toString();
    }

    /** A JSON escape can spell half a character, which UTF-8 cannot hold. */
    private String whole(String text) {
        int at = 0;
        while (at < text.length()) {
            int point = text.codePointAt(at);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw error("the escape \\u" + Integer.toHexString(point) + " is only half of a character.");
            }
            at += Character.charCount(point);
        }
        return text;
    }
}

package dev.statekit.jobs.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;

/** A JSON Lines file. Its columns are the keys of all its rows, in the order in which they first appear. */
record JsonFormat(TextFile file, List<String> columns, Map<String, Integer> positions) implements Format {
    private static final Pattern NAME = Pattern.compile("(?i)\\.(jsonl?|ndjson)(\\.gz)?$");
    private static final Pattern START = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*[\"}]");

    static boolean suits(Path path, String head) {
        return START.matcher(head).lookingAt() || NAME.matcher(path.toString()).find();
    }

    /** Reads the whole file, since the last row may bring a new key. */
    static JsonFormat of(TextFile file) {
        Map<String, Integer> positions = new LinkedHashMap<>();
        BitSet inRow = new BitSet();
        try (JsonRecords records = new JsonRecords(file)) {
            while (records.next((key, value) -> {
                int position = positions.computeIfAbsent(key, unused -> positions.size());
                if (position >= Limits.COLUMNS) {
                    throw records.error(Limits.TOO_MANY_COLUMNS);
                }
                if (inRow.get(position)) {
                    throw records.error("the row has the key " + TextFile.quote(key) + " twice.");
                }
                inRow.set(position);
            })) {
                inRow.clear();
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        if (positions.isEmpty()) {
            throw file.error("is empty.");
        }
        return new JsonFormat(file, List.copyOf(positions.keySet()), positions);
    }

    @Override
    public String source() {
        return file.source();
    }

    @Override
    public void read(ObjLongConsumer<List<String>> row) {
        String[] cells = new String[columns.size()];
        Arrays.fill(cells, "");
        try (JsonRecords records = new JsonRecords(file)) {
            while (records.next((key, value) -> cells[position(key)] = value)) {
                row.accept(List.of(cells), records.line());
                Arrays.fill(cells, "");
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        file.requireUnchanged();
    }

    private int position(String key) {
        Integer position = positions.get(key);
        if (position == null) {
            throw file.changed();
        }
        return position;
    }
}

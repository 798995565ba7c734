package dev.statekit.jobs.table;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** Matches the name that a user typed to the names in a header. */
final class ColumnNames {
    private static final int LISTED = 60;

    private ColumnNames() {}

    /** The exact match if there is one, else all that differ only in case and outer spaces. */
    static List<Integer> matches(List<String> columns, String name) {
        int exact = columns.indexOf(name);
        if (exact >= 0 && !name.isBlank()) {
            return List.of(exact);
        }
        String bare = strip(name);
        return IntStream.range(0, columns.size())
                .filter(i -> strip(columns.get(i)).equalsIgnoreCase(bare))
                .boxed()
                .toList();
    }

    static String list(List<String> columns) {
        String shown = columns.stream().limit(LISTED).map(TextFile::quote).collect(joining(", "));
        return columns.size() > LISTED ? shown + " and " + (columns.size() - LISTED) + " more" : shown;
    }

    private static String strip(String name) {
        return name.replace('\u00A0', ' ').strip();
    }
}

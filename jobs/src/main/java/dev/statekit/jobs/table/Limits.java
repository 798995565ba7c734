package dev.statekit.jobs.table;

import java.util.Locale;

/** The largest input that is read. docs/input-files.md states the same figures. */
final class Limits {
    static final int CELL_CHARS = 1_000_000;
    static final int ROW_CHARS = 10_000_000;
    /** As many as a spreadsheet has. */
    static final int COLUMNS = 16_384;

    static final int JSON_DEPTH = 100;

    static final String CELL_TOO_LONG = over("a cell has more than %,d characters", CELL_CHARS);
    static final String ROW_TOO_LONG = over("the row has more than %,d characters", ROW_CHARS);
    static final String TOO_MANY_COLUMNS = over("there are more than %,d columns", COLUMNS);
    static final String TOO_DEEP = over("JSON is nested more than %,d deep", JSON_DEPTH);

    private Limits() {}

    private static String over(String what, int limit) {
        return String.format(Locale.ROOT, what, limit) + ", which is the limit.";
    }
}

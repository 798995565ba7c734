package dev.statekit.jobs.table;

import java.util.List;
import java.util.function.ObjLongConsumer;

/** How one file, or one dataset, is cut into columns and rows. */
interface Format {
    List<String> columns();

    /** What a message says before a row's number, such as "log.csv, line". */
    String source();

    /** Hands over each row's cells and its number. */
    void read(ObjLongConsumer<List<String>> row);
}

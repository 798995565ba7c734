package dev.statekit.jobs.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one file's text is cut into columns and rows. */
sealed interface Format permits CsvFormat, JsonFormat {
    List<String> columns();

    Cursor start() throws IOException;

    /** One reading of the rows. */
    interface Cursor extends Closeable {
        /** The next row, which is given this index, or null at the end. */
        @Nullable
        Row next(long index) throws IOException;
    }
}

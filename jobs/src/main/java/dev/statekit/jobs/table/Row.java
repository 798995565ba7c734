package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import java.util.List;

/**
 * One row of a {@link Table}.
 *
 * @param index the place among the table's rows, from 0; the same on every reading
 * @param source what a message says before the line, such as "log.csv, line"
 * @param line the line of the file on which the row starts, from 1
 * @param cells one for each column, as written; a missing cell and a null are empty
 */
public record Row(long index, String source, long line, List<String> cells) {
    /** An error that names the file and the line before the cause. */
    public BadInput error(String cause) {
        return new BadInput(source + " " + line + ": " + cause);
    }
}

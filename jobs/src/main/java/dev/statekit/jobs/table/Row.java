package dev.statekit.jobs.table;

import java.util.List;

/**
 * One row of a {@link Table}.
 *
 * @param index the place among the table's rows, from 0; the same on every reading
 * @param line the line of the file on which the row starts, from 1
 * @param cells one for each column, as written; a missing cell and JSON's {@code null} are empty
 */
public record Row(long index, long line, List<String> cells) {
    public String get(int column) {
        return cells.get(column);
    }
}

package dev.statekit.jobs.sequence;

import dev.statekit.jobs.table.Row;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notices a last row that is a spreadsheet's total or the end of a pasted block. A number, once given, stays given. */
final class Footer {
    private static final Pattern LABEL = Pattern.compile("(?i)(grand |sub-?)?(totals?|sum):?|```");

    private @Nullable Row last;
    private int fewestAbove = Integer.MAX_VALUE;

    Row see(Row row) {
        if (last != null && !last.source().equals(row.source())) {
            refuse();
        }
        if (last != null) {
            fewestAbove = Math.min(fewestAbove, filled(last).size());
        }
        last = row;
        return row;
    }

    /** The label alone is not enough, as a customer can be called Total. The row must also be the emptiest. */
    void refuse() {
        if (last != null && last.index() > 0) {
            List<String> cells = filled(last);
            if (!cells.isEmpty()
                    && cells.size() < fewestAbove
                    && LABEL.matcher(cells.get(0).strip()).matches()) {
                throw last.error(
                        "the last row, \"" + cells.get(0).strip()
                                + "\", looks like a footer, and would get a number for good. Delete it, or move it up if it is data.");
            }
        }
    }

    private static List<String> filled(Row row) {
        return row.cells().stream().filter(cell -> !cell.isBlank()).toList();
    }
}

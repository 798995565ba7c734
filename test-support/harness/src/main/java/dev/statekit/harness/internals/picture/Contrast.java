package dev.statekit.harness.internals.picture;

import static dev.statekit.harness.internals.picture.Canvas.COLUMN;
import static dev.statekit.harness.internals.picture.Canvas.LINE;
import static dev.statekit.harness.internals.picture.Canvas.MARGIN;

import dev.statekit.harness.internals.value.Values;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Expected rows above actual ones. Where they pair up, the words that differ stand out. */
final class Contrast {
    private static final int MOST_ROWS = 5;
    private static final int ROWS_X = MARGIN + 12 * COLUMN;

    private Contrast() {}

    /** Draws one side, and returns the {@code y} below it. */
    static int draw(Canvas canvas, int top, int width, String label, Ink ink, List<?> rows, List<?> others) {
        int shown = rows.size() > MOST_ROWS + 1 ? MOST_ROWS : rows.size();
        int height = Math.max(1, Math.min(rows.size(), shown + 1)) * LINE + 8;
        int columns = (width - MARGIN - ROWS_X) / COLUMN - 1;
        canvas.box(MARGIN, top, width - 2 * MARGIN, height, ink);
        canvas.bold(MARGIN + COLUMN, top + 4, label, ink);
        for (int i = 0; i < shown; i++) {
            String row = Labels.fit(Values.show(rows.get(i)), columns);
            String other = others.size() == rows.size() ? Labels.fit(Values.show(others.get(i)), columns) : row;
            int from = Math.max(0, StringUtils.indexOfDifference(row, other));
            int to = row.length() - sharedEnd(row.substring(from), other.substring(from));
            while (from > 0 && row.charAt(from - 1) != ' ') {
                from--;
            }
            while (to > from && to < row.length() && row.charAt(to) != ' ') {
                to++;
            }
            canvas.stressed(
                    ROWS_X,
                    top + 4 + i * LINE,
                    row.substring(0, from),
                    row.substring(from, to),
                    row.substring(to),
                    ink);
        }
        if (shown < rows.size() || rows.isEmpty()) {
            String rest = rows.isEmpty() ? "nothing" : "and " + Bands.count(rows.size() - shown) + " more";
            canvas.text(ROWS_X, top + 4 + shown * LINE, rest, Ink.FAINT);
        }
        return top + height + 6;
    }

    private static int sharedEnd(String one, String other) {
        return StringUtils.getCommonPrefix(StringUtils.reverse(one), StringUtils.reverse(other))
                .length();
    }
}

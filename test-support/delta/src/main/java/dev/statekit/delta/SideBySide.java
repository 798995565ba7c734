package dev.statekit.delta;

import java.util.ArrayList;
import java.util.List;

/** A transcript as text: time runs down, and writers that overlap stand in columns side by side. */
final class SideBySide {
    private static final int WIDEST = 46;
    private static final int MOST_LINES = 60;

    private record Cell(int column, String text) {}

    private SideBySide() {}

    static String text(Transcript transcript) {
        List<Cell> cells = cells(transcript);
        int[] widths = new int[cells.stream().mapToInt(Cell::column).max().orElse(-1) + 1];
        cells.forEach(cell -> widths[cell.column] = Math.max(widths[cell.column], cell.text.length()));

        List<String> lines = new ArrayList<>();
        if (cells.size() > MOST_LINES) {
            lines.add("(" + (cells.size() - MOST_LINES) + " earlier lines left out)");
        }
        for (Cell cell : cells.subList(Math.max(0, cells.size() - MOST_LINES), cells.size())) {
            List<String> line = new ArrayList<>();
            for (int column = 0; column < widths.length; column++) {
                String text = column == cell.column ? cell.text : "";
                line.add(text + " ".repeat(widths[column] - text.length()));
            }
            lines.add(String.join(" | ", line).stripTrailing());
        }
        return String.join("\n", lines);
    }

    private static List<Cell> cells(Transcript transcript) {
        List<Cell> cells = new ArrayList<>();
        for (Lanes.Placed placed : Lanes.of(transcript)) {
            if (placed.first()) {
                cells.add(new Cell(placed.column(), cut(placed.step().writer() + ":")));
            }
            cells.add(new Cell(placed.column(), cut("  " + placed.step().label())));
        }
        return cells;
    }

    private static String cut(String text) {
        String line = text.replaceAll("\\R", " ");
        return line.length() <= WIDEST ? line : line.substring(0, WIDEST - 3) + "...";
    }
}

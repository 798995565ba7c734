package dev.statekit.harness.internals.picture;

import static dev.statekit.harness.internals.picture.Canvas.COLUMN;
import static dev.statekit.harness.internals.picture.Canvas.LINE;
import static dev.statekit.harness.internals.picture.Canvas.MARGIN;

import dev.statekit.harness.internals.picture.Band.Entry;
import dev.statekit.harness.scenario.Times;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Draws timelines. Arrival order runs down, an event to a line, and event time runs across. The runs of one picture share
 * their columns and the colours of their keys.
 */
final class Chart {
    private static final int GAP = 20;
    private static final int PAD = 6;
    private static final int NARROWEST = 760;
    private static final int BETWEEN_TICKS = 20;
    private static final String AXIS_TITLE = "event time → (not to scale; blue is behind the watermark)";

    private final Canvas canvas;
    private final List<Band.Batch> batches = new ArrayList<>();
    private final Map<String, Ink> keyInks = new HashMap<>();
    private final TimeAxis axis;
    private final int inputX;
    private final int axisX;
    private final int outputX;
    private final int stateX;
    private final int width;

    /** Takes every band that will be drawn. */
    Chart(Canvas canvas, List<Band> bands) {
        this.canvas = canvas;
        SortedSet<Long> times = new TreeSet<>();
        for (Band band : bands) {
            if (band instanceof Band.Batch batch) {
                batches.add(batch);
                batch.input().stream().filter(event -> event.time() != null).forEach(event -> times.add(event.time()));
                if (batch.watermark() > 0) {
                    times.add(batch.watermark());
                }
            }
        }
        axis = new TimeAxis(times);
        inputX = MARGIN + PAD + columnWidth(batches, Band.Batch::head);
        axisX = inputX + columnWidth(batches, Band.Batch::input);
        outputX = axisX + (axis.width() == 0 ? 0 : axis.width() + GAP);
        stateX = outputX + columnWidth(batches, Band.Batch::output);
        width = Math.max(
                Math.max(NARROWEST, axis.width() == 0 ? 0 : axisX + AXIS_TITLE.length() * COLUMN + MARGIN),
                stateX + columnWidth(batches, Band.Batch::state) + MARGIN);
    }

    int width() {
        return width;
    }

    /** Returns the {@code y} below the timeline. */
    int draw(int top, List<Band> bands) {
        int y = header(top);
        for (Band band : bands) {
            if (band instanceof Band.Batch batch) {
                y = batch(y, batch);
            } else if (band instanceof Band.Divider divider) {
                canvas.shade(MARGIN, y + 1, width - 2 * MARGIN, LINE + 2, divider.ink());
                canvas.bold(inputX, y + 2, divider.words(), divider.ink());
                y += LINE + 4;
                canvas.line(MARGIN, y, width - MARGIN, y, Ink.GRID);
            }
        }
        return y;
    }

    private int header(int top) {
        int longest = axis.offsets().keySet().stream()
                .mapToInt(time -> Times.show(time).length())
                .max()
                .orElse(0);
        int y = top + LINE + longest * 9 / 2 + (longest == 0 ? 0 : PAD);
        canvas.bold(inputX, y - LINE, "arrives ↓", Ink.FAINT);
        canvas.bold(outputX, y - LINE, "comes out", Ink.FAINT);
        canvas.bold(stateX, y - LINE, "state after", Ink.FAINT);
        if (longest > 0) {
            canvas.text(axisX, top, AXIS_TITLE, Ink.FAINT);
        }
        int free = 0;
        for (Map.Entry<Long, Integer> tick : axis.offsets().entrySet()) {
            if (tick.getValue() >= free) {
                canvas.slanted(axisX + tick.getValue(), y - 4, Times.show(tick.getKey()), Ink.FAINT);
                free = tick.getValue() + BETWEEN_TICKS;
            }
        }
        canvas.line(MARGIN, y, width - MARGIN, y, Ink.FAINT);
        return y;
    }

    private int batch(int top, Band.Batch batch) {
        int height = batch.lines() * LINE + 2 * PAD;
        if (batch.marked()) {
            canvas.box(MARGIN, top + 1, width - 2 * MARGIN, height - 2, Ink.WRONG);
        } else {
            canvas.line(MARGIN, top + height, width - MARGIN, top + height, Ink.GRID);
        }
        plot(top + 2, height - 4, batch);
        column(MARGIN + PAD, top + PAD, batch.head());
        column(inputX, top + PAD, batch.input());
        column(outputX, top + PAD, batch.output());
        column(stateX, top + PAD, batch.state());
        return top + height;
    }

    private void plot(int top, int height, Band.Batch batch) {
        if (batch.watermark() > 0) {
            canvas.shade(axisX, top, axis.offset(batch.watermark()), height, Ink.WATER);
        }
        axis.offsets().values().forEach(x -> canvas.dashes(axisX + x, top, axisX + x, top + height, Ink.GRID));
        if (batch.watermark() > 0) {
            int x = axisX + axis.offset(batch.watermark());
            canvas.thickLine(x, top, x, top + height, Ink.WATER);
        }
        int y = top + PAD - 2;
        for (Entry event : batch.input()) {
            if (event.time() != null) {
                int x = axisX + axis.offset(event.time());
                Ink ink = event.key() == null ? Ink.PLAIN : ink(event.key());
                if (event.late()) {
                    canvas.cross(x, y + LINE / 2, ink);
                } else {
                    canvas.dot(x, y + LINE / 2, ink);
                }
                canvas.bold(x + 10, y, event.key() == null ? "" : Labels.fit(event.key(), 6), ink);
            }
            y += LINE;
        }
    }

    private void column(int left, int top, List<Entry> entries) {
        int y = top;
        for (Entry entry : entries) {
            int x = entry.key() == null ? left : canvas.chip(left, y, entry.key(), ink(entry.key())) + PAD;
            if (entry.ink() == Ink.WRONG) {
                canvas.bold(x, y, entry.words(), entry.ink());
            } else {
                canvas.text(x, y, entry.words(), entry.ink());
            }
            y += LINE;
        }
    }

    private Ink ink(String key) {
        int next = keyInks.size();
        return keyInks.computeIfAbsent(key, unused -> Ink.series(next));
    }

    private static int columnWidth(List<Band.Batch> batches, Function<Band.Batch, List<Entry>> column) {
        int widest = batches.stream()
                .flatMap(batch -> column.apply(batch).stream())
                .mapToInt(Entry::columns)
                .max()
                .orElse(0);
        return Math.max(widest, "state after".length()) * COLUMN + GAP;
    }
}

package dev.statekit.delta;

import static dev.statekit.harness.internals.picture.Canvas.COLUMN;
import static dev.statekit.harness.internals.picture.Canvas.LINE;
import static dev.statekit.harness.internals.picture.Canvas.MARGIN;

import dev.statekit.harness.internals.picture.Canvas;
import dev.statekit.harness.internals.picture.Ink;
import dev.statekit.harness.internals.picture.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A race as an SVG element: time runs down, writers stand side by side, and a line crosses the page at each commit, so
 * that one sees who read before it. A long race is cut to its last steps.
 *
 * <pre>{@code
 * Files.writeString(Path.of("failure.svg"), RacePicture.of(failure));
 * }</pre>
 */
public final class RacePicture {
    private static final int MOST_STEPS = 48;
    private static final int WIDEST = 46;
    private static final int NARROWEST_PICTURE = 760;
    private static final int LEFT = MARGIN + 8 * COLUMN;
    private static final int ROW = LINE + 2;

    /** Where a writer's line has got to. */
    private record Lifeline(Ink ink, int y) {}

    private RacePicture() {}

    public static String of(RaceFailure failure) {
        return draw(failure.problem(), Ink.WRONG, failure.transcript());
    }

    public static String of(String caption, Transcript transcript) {
        return draw(caption, Ink.PLAIN, transcript);
    }

    private static String draw(String heading, Ink headingInk, Transcript transcript) {
        List<Lanes.Placed> all = Lanes.of(transcript);
        List<Lanes.Placed> steps = all.subList(Math.max(0, all.size() - MOST_STEPS), all.size());
        int lanes = steps.stream().mapToInt(Lanes.Placed::column).max().orElse(0) + 1;
        int widest = steps.stream()
                .flatMap(each -> List.of(each.step().label(), each.step().writer()).stream())
                .mapToInt(words -> Labels.width(Labels.fit(words, WIDEST)))
                .max()
                .orElse(0);
        int laneWidth = (widest + 6) * COLUMN;
        int width = Math.max(NARROWEST_PICTURE, LEFT + lanes * laneWidth + MARGIN);

        Canvas canvas = new Canvas();
        String title = heading.lines().findFirst().orElse("");
        int y = canvas.paragraph(12, width, title, headingInk, true);
        y = canvas.paragraph(y, width, heading.substring(title.length()).strip(), Ink.PLAIN, false) + 12;
        if (steps.size() < all.size()) {
            y = canvas.paragraph(y, width, all.size() - steps.size() + " earlier steps not shown", Ink.FAINT, false);
        }
        if (!steps.isEmpty()) {
            canvas.bold(MARGIN, y, "time ↓", Ink.FAINT);
        }
        Map<String, Lifeline> writers = new HashMap<>();
        for (Lanes.Placed placed : steps) {
            Step step = placed.step();
            int x = LEFT + placed.column() * laneWidth;
            Lifeline line = writers.get(step.writer());
            if (line == null || placed.first()) {
                line = new Lifeline(Ink.series(writers.size()), y + 4 + LINE);
                canvas.chip(x, y + 4, Labels.fit(step.writer(), WIDEST), line.ink());
                y += ROW + 4;
            }
            canvas.thickLine(x + COLUMN, line.y(), x + COLUMN, y + LINE / 2, line.ink());
            writers.put(step.writer(), new Lifeline(line.ink(), y + LINE / 2));
            if (step instanceof Step.Committed) {
                canvas.dashes(MARGIN, y + LINE / 2, width - MARGIN, y + LINE / 2, Ink.RIGHT);
            }
            canvas.line(x + COLUMN, y + LINE / 2, x + 2 * COLUMN, y + LINE / 2, line.ink());
            if (step instanceof Step.Read || step instanceof Step.Started) {
                canvas.text(x + 2 * COLUMN + 5, y, Labels.fit(step.label(), WIDEST), Ink.FAINT);
            } else {
                canvas.chip(x + 2 * COLUMN, y, Labels.fit(step.label(), WIDEST), ink(step));
            }
            y += ROW;
        }
        return canvas.svg(width, y + MARGIN, title);
    }

    private static Ink ink(Step step) {
        if (step instanceof Step.Committed) {
            return Ink.RIGHT;
        }
        if (step instanceof Step.Lost) {
            return Ink.NOTICE;
        }
        return step instanceof Step.Returned ? Ink.PLAIN : Ink.WRONG;
    }
}

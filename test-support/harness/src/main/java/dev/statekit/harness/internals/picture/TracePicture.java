package dev.statekit.harness.internals.picture;

import static dev.statekit.harness.internals.picture.Canvas.MARGIN;

import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A trace or a violation as an SVG element. However long the trace, the picture holds a dozen steps and a few rows of
 * each, and counts the rest.
 */
public final class TracePicture {
    private static final int SPACE = 12;

    private TracePicture() {}

    /** The rule, the expected and actual rows, and the timeline with the failing batch marked. */
    public static String of(Violation violation) {
        Trace<?, ?> trace = violation.trace();
        List<?> expected = violation.expectedRows().orElse(List.of());
        List<?> actual = violation.actualRows().orElse(List.of());
        List<Band> run = new Bands<>(trace, Values::show, true)
                .around(violation.batch().orElse(null), violation.crashedStep().orElse(-1), actual);
        List<Band> twin = violation
                .twin()
                .map(other -> new Bands<>(other, Values::show, true).around(null, -1, List.of()))
                .orElse(List.of());
        List<Band> both = new ArrayList<>(run);
        both.addAll(twin);

        Canvas canvas = new Canvas();
        Chart chart = new Chart(canvas, both);
        int width = chart.width();
        int y = canvas.paragraph(SPACE, width, "Broken rule: " + violation.rule(), Ink.WRONG, true);
        y = canvas.paragraph(y, width, violation.detail(), Ink.PLAIN, false) + SPACE;
        if (violation.expectedRows().isPresent()) {
            y = Contrast.draw(canvas, y, width, "Expected", Ink.RIGHT, expected, actual);
        }
        if (violation.actualRows().isPresent()) {
            y = Contrast.draw(canvas, y, width, "Actual", Ink.WRONG, actual, expected);
        }
        String label = trace.job().definition().summary();
        String heading = "What happened " + trace.engine() + (label.isEmpty() ? "" : " (" + label + ")");
        y = chart.draw(canvas.paragraph(y + SPACE, width, heading, Ink.PLAIN, true), run);
        if (!twin.isEmpty()) {
            y = chart.draw(canvas.paragraph(y + SPACE, width, "Compared with this run", Ink.PLAIN, true), twin);
        }
        List<String> notes = new ArrayList<>(trace.job().definition().suspects());
        notes.addAll(violation.notes());
        for (String note : notes) {
            y = canvas.paragraph(y + SPACE, width, "Note: " + note, Ink.NOTICE, false);
        }
        return canvas.svg(width, y + MARGIN, violation.rule());
    }

    /** A run under a caption, with each output row in your words. It shows which keys hold state, but not what. */
    public static <I, O> String of(String caption, Trace<I, O> trace, Function<? super O, String> wording) {
        List<Band> run = new Bands<>(trace, wording, false).around(null, -1, List.of());
        Canvas canvas = new Canvas();
        Chart chart = new Chart(canvas, run);
        int y = canvas.paragraph(SPACE, chart.width(), caption, Ink.PLAIN, true);
        return canvas.svg(chart.width(), chart.draw(y + SPACE, run) + MARGIN, caption);
    }
}

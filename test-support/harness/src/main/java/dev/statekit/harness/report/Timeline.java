package dev.statekit.harness.report;

import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.scenario.Values;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Rows;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A trace as a transcript, with an arrow at the batch that failed. A long one is cut to the part before the arrow. */
final class Timeline<I, O> {
    private static final int MOST_LINES = 22;
    private static final int MOST_ROWS = 4;
    private static final int WIDEST_ROW = 90;
    private static final String INDENT = "      ";

    private final Trace<I, O> trace;
    private final List<List<String>> entries = new ArrayList<>();

    private int arrow;
    private int foldedFrom;
    private int foldedEntry = -1;

    private Timeline(Trace<I, O> trace) {
        this.trace = trace;
    }

    static <I, O> List<String> of(Trace<I, O> trace, @Nullable BatchTrace<?, ?> marked, int crashedStep) {
        Timeline<I, O> timeline = new Timeline<>(trace);
        timeline.write(marked, crashedStep);
        return timeline.tail();
    }

    /** Rows one to a line, the first behind the label. */
    static List<String> listed(String label, List<?> rows) {
        List<String> lines = new ArrayList<>();
        int shown = rows.size() > MOST_ROWS + 1 ? MOST_ROWS : rows.size();
        for (Object row : rows.subList(0, shown)) {
            lines.add((lines.isEmpty() ? label : " ".repeat(label.length()))
                    + StringUtils.abbreviate(Values.show(row), WIDEST_ROW));
        }
        if (shown < rows.size()) {
            lines.add(" ".repeat(label.length()) + "... and " + (rows.size() - shown) + " more");
        }
        return lines.isEmpty() ? List.of(label + "nothing") : lines;
    }

    @SuppressWarnings("ReferenceEquality") // Two runs of a batch can be equal, and only one is marked.
    private void write(@Nullable BatchTrace<?, ?> marked, int crashedStep) {
        List<Step<I>> steps = trace.scenario().steps();
        List<BatchTrace<I, O>> batches = trace.batches();
        int next = 0;
        for (int index = 0; index < steps.size(); index++) {
            Step<I> step = steps.get(index);
            if (step instanceof Step.Wait<I> wait) {
                entries.add(List.of("    the clock moves " + Times.show(wait.duration())));
            } else if (step instanceof Step.Restart) {
                entries.add(List.of("    the job restarts from its checkpoint"));
            } else if (step instanceof Step.Replay && next > 0) {
                entries.add(List.of("    the job dies before it commits batch "
                        + batches.get(next - 1).id() + ", and restarts"));
            }
            int first = next;
            while (next < batches.size() && batches.get(next).step() == index) {
                BatchTrace<I, O> batch = batches.get(next++);
                BatchTrace<I, O> before = next > 1 ? batches.get(next - 2) : null;
                if (batch != marked && repeats(batch, before)) {
                    fold(batch);
                } else if (batch == marked || !isDull(batch, before)) {
                    entries.add(entry(batch, batch == marked));
                }
                if (batch == marked) {
                    arrow = entries.size();
                }
            }
            if (index == crashedStep) {
                List<I> input = next == first && step instanceof Step.Batch<I> batch ? batch.events() : List.of();
                List<String> lines = new ArrayList<>(List.of("--> the next batch stops the query"));
                lines.addAll(listed(INDENT + "in     ", input));
                entries.add(lines);
                return;
            }
        }
    }

    /** A DStream idles through empty batches, and a long run of them would push the cause off the screen. */
    private boolean repeats(BatchTrace<I, O> batch, @Nullable BatchTrace<I, O> before) {
        return trace.job().runsAtIntervals()
                && before != null
                && batch.kind() == BatchTrace.Kind.DATA
                && batch.input().isEmpty()
                && batch.state().keySet().equals(before.state().keySet())
                && Rows.same(batch.output(), before.output());
    }

    private void fold(BatchTrace<I, O> batch) {
        if (foldedEntry == entries.size()) {
            entries.remove(entries.size() - 1);
        } else {
            foldedFrom = batch.id();
        }
        String which = foldedFrom == batch.id() ? "batch " : "batches " + foldedFrom + " to ";
        entries.add(List.of("    " + which + batch.id() + ": nothing in, "
                + (batch.output().isEmpty() ? "nothing" : "the same") + " out"));
        foldedEntry = entries.size();
    }

    private static boolean isDull(BatchTrace<?, ?> batch, @Nullable BatchTrace<?, ?> before) {
        return batch.kind() == BatchTrace.Kind.IDLE
                && batch.output().isEmpty()
                && before != null
                && batch.state().equals(before.state());
    }

    private List<String> entry(BatchTrace<I, O> batch, boolean marked) {
        StringBuilder head =
                new StringBuilder(marked ? "--> " : "    ").append("batch ").append(batch.id());
        head.append(
                switch (batch.kind()) {
                    case DATA -> "";
                    case IDLE -> " (no data: Spark runs it for timeouts)";
                    case REPLAY -> " again";
                });
        if (trace.job().followsTheClock() || trace.job().runsAtIntervals()) {
            head.append(", clock ").append(Times.show(batch.clock()));
        }
        if (batch.watermark() > 0) {
            head.append(", watermark ").append(Times.show(batch.watermark()));
        }
        List<String> lines = new ArrayList<>(List.of(head.toString()));
        if (batch.kind() == BatchTrace.Kind.DATA) {
            lines.addAll(listed(INDENT + "in     ", batch.input()));
        }
        if (!batch.late().isEmpty()) {
            lines.addAll(listed(INDENT + "late   ", batch.late()));
        }
        if (!batch.output().isEmpty()) {
            lines.addAll(listed(INDENT + "out    ", batch.output()));
        }
        List<String> keys =
                batch.state().keySet().stream().map(Values::show).sorted().toList();
        lines.add(INDENT + "state  "
                + (keys.isEmpty() ? "none" : StringUtils.abbreviate("for " + String.join(", ", keys), WIDEST_ROW)));
        return lines;
    }

    private List<String> tail() {
        List<String> lines = new ArrayList<>();
        // What comes after the arrow can be the reason, such as an earlier event that was still on its way.
        boolean fits = entries.stream().mapToInt(List::size).sum() <= MOST_LINES;
        int left = fits || arrow == 0 ? entries.size() : arrow;
        int later = entries.size() - left;
        while (left > 0
                && (lines.isEmpty() || lines.size() + entries.get(left - 1).size() <= MOST_LINES)) {
            lines.addAll(0, entries.get(--left));
        }
        if (left > 0) {
            lines.add(0, "    (" + left + " earlier not shown)");
        }
        if (later > 0) {
            lines.add("    (" + later + " later not shown)");
        }
        return lines;
    }
}

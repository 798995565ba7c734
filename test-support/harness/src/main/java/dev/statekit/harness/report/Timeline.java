package dev.statekit.harness.report;

import dev.statekit.harness.internals.report.Moment;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.StateEntry;
import dev.statekit.harness.trace.StateSnapshot;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A trace as a transcript, with an arrow at the batch that failed. A long one is cut to the part before the arrow. */
final class Timeline<I, O> {
    private static final int MOST_LINES = 26;
    private static final int MOST_ROWS = 4;
    private static final int WIDEST_ROW = 90;
    private static final String INDENT = "      ";

    private final Trace<I, O> trace;
    private final List<List<String>> entries = new ArrayList<>();

    private int arrow;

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
            lines.add((lines.isEmpty() ? label : " ".repeat(label.length())) + fit(Values.show(row)));
        }
        if (shown < rows.size()) {
            lines.add(" ".repeat(label.length()) + "... and " + (rows.size() - shown) + " more");
        }
        return lines.isEmpty() ? List.of(label + "nothing") : lines;
    }

    private static String fit(String text) {
        return StringUtils.abbreviate(text.replace("\n", "\\n").replace("\r", "\\r"), WIDEST_ROW);
    }

    private void write(@Nullable BatchTrace<?, ?> marked, int crashedStep) {
        List<Moment<I, O>> moments = Moment.of(trace, marked, crashedStep);
        long toCome = moments.stream().filter(Moment.Ran.class::isInstance).count();
        for (Moment<I, O> moment : moments) {
            if (moment instanceof Moment.Between<I, O> between) {
                entries.add(List.of("    " + between.words()));
            } else if (moment instanceof Moment.Ran<I, O> ran) {
                entries.add(entry(ran.batch(), ran.marked(), --toCome == 0 && marked == null));
                if (ran.marked()) {
                    arrow = entries.size();
                }
            } else if (moment instanceof Moment.Stopped<I, O> stopped) {
                List<String> lines = new ArrayList<>(List.of("--> the next batch stops the query"));
                lines.addAll(listed(INDENT + "in     ", stopped.input()));
                entries.add(lines);
            }
        }
    }

    private List<String> entry(BatchTrace<I, O> batch, boolean marked, boolean last) {
        StringBuilder head =
                new StringBuilder(marked ? "--> " : "    ").append("batch ").append(batch.id());
        head.append(
                switch (batch.kind()) {
                    case DATA -> "";
                    case IDLE -> " (no data: Spark runs it for timeouts)";
                    case REPLAY -> " again";
                });
        if (trace.job().definition().followsTheClock()
                || trace.job().definition().runsAtIntervals()) {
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
        if (batch.late().isEmpty()) {
            batch.dropped().forEach((operator, rows) -> lines.add(INDENT + "late   " + operator + " drops " + rows));
        }
        if (!batch.output().isEmpty()) {
            lines.addAll(listed(INDENT + "out    ", batch.output()));
        }
        batch.slowestInput()
                .filter(unused -> batch.watermark() < Scenario.END.toEpochMilli())
                .ifPresent(input -> {
                    long time = batch.watermarks().getOrDefault(input, 0L);
                    lines.add(INDENT + "waits  " + input + " holds the watermark back: "
                            + (time == 0 ? "it has had no event since the start" : "its own is " + Times.show(time)));
                });
        lines.addAll(state(batch.state(), marked || last));
        return lines;
    }

    /** A line for each operator; in full, a line for each of its first few entries. */
    private static List<String> state(StateSnapshot state, boolean inFull) {
        Map<String, List<StateEntry>> byOperator = new LinkedHashMap<>();
        for (StateEntry entry : state.entries()) {
            String name = entry.isTheFunctions() ? "" : entry.operator();
            byOperator.computeIfAbsent(name, unused -> new ArrayList<>()).add(entry);
        }
        List<String> lines = new ArrayList<>();
        byOperator.forEach((name, entries) -> {
            List<String> keys =
                    state.keySet().stream().map(Values::show).sorted().toList();
            String summary = name.isEmpty()
                    ? "for " + String.join(", ", keys)
                    : name + " holds " + entries.size() + (entries.size() == 1 ? " row" : " rows");
            lines.add(INDENT + (lines.isEmpty() ? "state  " : "       ") + fit(summary));
            if (inFull) {
                lines.addAll(listed(
                        INDENT + "         ",
                        entries.stream()
                                .sorted(Comparator.comparing(entry -> Values.show(entry.key())))
                                .toList()));
            }
        });
        return lines.isEmpty() ? List.of(INDENT + "state  none") : lines;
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

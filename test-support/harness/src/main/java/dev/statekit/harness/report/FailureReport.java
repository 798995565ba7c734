package dev.statekit.harness.report;

import dev.statekit.harness.internals.job.StreamDefinition;
import dev.statekit.harness.internals.report.Blame;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** Lays a violation out on one screen. */
final class FailureReport {
    private static final int WIDTH = 100;
    private static final int MOST_EVENTS_AS_JAVA = 20;

    private static final int MOST_LINES_OF_JAVA = 50;

    private FailureReport() {}

    static String of(Violation violation) {
        Trace<?, ?> trace = violation.trace();
        List<String> lines = new ArrayList<>();
        lines.add(wrap("Broken rule: " + violation.rule()));
        if (!violation.detail().isEmpty()) {
            lines.add(wrap(violation.detail()));
        }
        lines.add("");
        String label = trace.job().definition().summary();
        lines.add("What happened " + trace.engine() + (label.isEmpty() ? "" : " (" + label + ")") + ":");
        lines.addAll(Timeline.of(
                trace, violation.batch().orElse(null), violation.crashedStep().orElse(-1)));
        violation.twin().ifPresent(twin -> {
            lines.add("");
            lines.add("Compared with this run " + twin.engine() + ":");
            lines.addAll(Timeline.of(twin, counterpart(violation, twin), -1));
        });
        if (violation.expectedRows().isPresent() || violation.actualRows().isPresent()) {
            lines.add("");
        }
        violation.expectedRows().ifPresent(rows -> lines.addAll(Timeline.listed("Expected  ", rows)));
        violation.actualRows().ifPresent(rows -> lines.addAll(Timeline.listed("Actual    ", rows)));
        List<String> notes = new ArrayList<>(trace.job().definition().suspects());
        notes.addAll(violation.notes());
        if (!notes.isEmpty()) {
            lines.add("");
            notes.forEach(note -> lines.add(wrap("Note: " + note)));
        }
        return String.join("\n", lines);
    }

    /** The same batch in a run of the very same scenario. */
    private static @Nullable BatchTrace<?, ?> counterpart(Violation violation, Trace<?, ?> twin) {
        int place = violation.batch().map(violation.trace().batches()::indexOf).orElse(-1);
        boolean alike = twin.scenario().equals(violation.trace().scenario());
        return alike && place >= 0 && place < twin.batches().size()
                ? twin.batches().get(place)
                : null;
    }

    static String asJava(Trace<?, ?> trace) {
        Scenario<?> scenario = trace.scenario();
        try {
            String java = scenario.events().size() > MOST_EVENTS_AS_JAVA ? "" : scenario.toJava();
            if (trace.job().definition() instanceof StreamDefinition<?, ?> job
                    && job.inputs().size() > 1) {
                // Such a job takes any object, though these events may all be of one input's type.
                java = java.replaceFirst("\\.(<.*>)?empty\\(\\)", ".<Object>empty()");
            }
            return java.isEmpty() || java.lines().count() > MOST_LINES_OF_JAVA
                    ? ""
                    : "\n\nTo repeat it in a test:\n" + java;
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            return "\n\n" + wrap("The scenario cannot be written as Java: " + Blame.messageOf(e));
        }
    }

    private static String wrap(String text) {
        return text.lines()
                .map(line -> line.length() <= WIDTH ? line : WordUtils.wrap(line, WIDTH, "\n", false))
                .collect(Collectors.joining("\n"));
    }
}

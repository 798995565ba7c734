package dev.statekit.harness.scenario;

import dev.statekit.harness.internals.source.JavaLiterals;
import dev.statekit.harness.internals.source.JavaTypes;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a scenario as the Java expression that builds it. Names are in full, so that it needs no import. */
final class JavaSource {
    private JavaSource() {}

    static <I> String of(Scenario<I> scenario) {
        String type = scenario.events().isEmpty() ? "" : "<" + JavaTypes.of(scenario.events()) + ">";
        StringBuilder java = new StringBuilder(Scenario.class.getName() + "." + type + "empty()");
        List<Step<I>> steps = scenario.steps();
        for (int i = 0; i < steps.size(); i++) {
            int quiet = 0;
            while (i + quiet < steps.size() && steps.get(i + quiet).equals(new Step.Batch<I>(List.of()))) {
                quiet++;
            }
            java.append("\n    .").append(quiet > 1 ? "thenEmptyBatches(" + quiet + ")" : call(steps.get(i)));
            i += Math.max(0, quiet - 1);
        }
        return java + (scenario.idleBatches() ? "" : "\n    .withoutIdleBatches()");
    }

    private static <I> String call(Step<I> step) {
        if (step instanceof Step.Batch<I> batch) {
            String separator = batch.events().size() > 1 ? "\n        " : "";
            return batch.events().stream()
                    .map(event -> separator + JavaLiterals.of(event))
                    .collect(Collectors.joining(",", "thenBatch(", ")"));
        }
        if (step instanceof Step.Wait<I> wait) {
            return "thenWait(" + JavaLiterals.of(wait.duration()) + ")";
        }
        if (step instanceof Step.Watermark<I> to) {
            return to.time().equals(Scenario.END) ? "thenEnd()" : "thenWatermark(" + JavaLiterals.of(to.time()) + ")";
        }
        return step instanceof Step.Restart ? "thenRestart()" : "thenReplay()";
    }
}

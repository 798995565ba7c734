package dev.statekit.specs.totals;

import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import scala.Tuple2;

/**
 * The right totals, batch by batch.
 *
 * @param amount an event's key and what it adds
 * @param idleLimit how many batches in a row without values make a key leave
 */
public record TotalsModel<I>(
        String rule, Function<I, Tuple2<String, Long>> amount, Map<String, Long> initial, int idleLimit)
        implements Rule<I, Tuple2<String, Long>> {
    public static final int NEVER = Integer.MAX_VALUE;

    public static List<Tuple2<String, Long>> rows(Map<String, Long> totals) {
        return totals.entrySet().stream()
                .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The scenario, and then this many empty batches. */
    public static <I> Scenario<I> idle(Scenario<I> scenario, int batches) {
        List<Step<I>> steps = new ArrayList<>(scenario.steps());
        steps.addAll(Collections.nCopies(batches, new Step.Batch<>(List.of())));
        return scenario.withSteps(steps);
    }

    @Override
    public void check(Trace<I, Tuple2<String, Long>> trace) {
        Map<String, Long> totals = new TreeMap<>(initial);
        Map<String, Integer> lastSeen = new HashMap<>();
        for (BatchTrace<I, Tuple2<String, Long>> batch : trace.batches()) {
            if (batch.kind() != BatchTrace.Kind.REPLAY) {
                for (I event : batch.input()) {
                    Tuple2<String, Long> pair = amount.apply(event);
                    totals.merge(pair._1(), pair._2(), Long::sum);
                    lastSeen.put(pair._1(), batch.id());
                }
                totals.keySet().removeIf(key -> batch.id() - lastSeen.getOrDefault(key, -1) >= idleLimit);
            }
            Rules.requireRows(rule, trace, batch, rows(totals), batch.output());
        }
        // Wrong totals are the plainer evidence, so they come first.
        for (BatchTrace<I, Tuple2<String, Long>> batch : trace.batches()) {
            Rules.requireRows(
                    "Spark's state holds the keys that have a total, and no others.",
                    trace,
                    batch,
                    batch.output().stream().map(row -> "state for " + row._1()).toList(),
                    batch.state().keySet().stream()
                            .map(key -> "state for " + key)
                            .toList());
        }
    }
}

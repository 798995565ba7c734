package dev.statekit.harness.rules;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;

import dev.statekit.harness.job.EventTime;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.scenario.Values;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Rows;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Properties that need no model of the job. Those that compare two runs make the second in memory.
 *
 * <pre>{@code
 * Search.over(scenarios).inMemory(job, 1000, Rules.<Event, Row>replaysChangeNothing().and(Rules.restartsChangeNothing()));
 * }</pre>
 */
public final class Rules {
    private Rules() {}

    public static <I, O> Rule<I, O> replaysChangeNothing() {
        return trace -> {
            List<BatchTrace<I, O>> batches = trace.batches();
            for (int i = 1; i < batches.size(); i++) {
                BatchTrace<I, O> batch = batches.get(i);
                List<O> first = batches.get(i - 1).output();
                if (batch.kind() == BatchTrace.Kind.REPLAY && !Rows.same(first, batch.output())) {
                    throw differ(
                                    "A batch that runs again must give the same rows.",
                                    trace,
                                    batch,
                                    first,
                                    batch.output())
                            .because("Readers already saw the first rows. Use nothing random and no system clock.");
                }
            }
        };
    }

    /** Covers the restart that is part of a replay too. */
    public static <I, O> Rule<I, O> restartsChangeNothing() {
        return trace -> {
            if (trace.scenario().steps().stream()
                    .anyMatch(s -> s instanceof Step.Restart || s instanceof Step.Replay)) {
                requireSameBatches(
                        "A restart must change nothing.",
                        "The expected rows are those of a run with the same batches and no restart.",
                        trace,
                        inMemory().run(trace.job(), trace.undisturbed()));
            }
        };
    }

    public static <I, O> Rule<I, O> orderWithinABatchChangesNothing() {
        return trace -> requireSameBatches(
                "The order of rows within a batch must change nothing.",
                "Spark hands over a key's rows in any order. The expected rows came from the reverse order.",
                trace,
                inMemory().run(trace.job(), trace.undisturbed().mapBatches(Rules::reversed)));
    }

    /**
     * The admitted events give the same rows in one batch, and one time after another. For a job with event time.
     *
     * @param ending steps that make the job emit all that it holds, such as an event far ahead; they end every run
     */
    public static <I, O> Rule<I, O> arrivalOrderChangesNothing(Scenario<I> ending) {
        return given -> {
            Trace<I, O> trace = runWithEnding(given, given.scenario(), ending);
            for (Scenario<I> other : rearranged(given, given.admitted())) {
                Trace<I, O> twin = runWithEnding(given, other, ending);
                if (!Rows.same(trace.output(), twin.output())) {
                    throw Violation.of("Arrival order and batch cuts must change nothing.", trace)
                            .comparedWith(twin)
                            .expected(Rows.minus(twin.output(), trace.output()))
                            .actual(Rows.minus(trace.output(), twin.output()));
                }
            }
        };
    }

    /**
     * A row that comes out has the ID that it gets when the distinct admitted events come in one batch, or one time
     * after another. For a job with event time.
     *
     * @param subject what a row is about, such as its event's own ID
     * @param id what the job assigned to it
     */
    public static <I, O> Rule<I, O> idsAreStable(Function<O, Object> subject, Function<O, Object> id) {
        return trace -> {
            for (Scenario<I> other :
                    rearranged(trace, trace.admitted().stream().distinct().toList())) {
                Trace<I, O> twin = inMemory().run(trace.job(), other);
                Map<Object, O> known = new HashMap<>();
                twin.output().forEach(row -> known.put(subject.apply(row), row));
                for (BatchTrace<I, O> batch : trace.committed()) {
                    for (O row : batch.output()) {
                        O wanted = known.get(subject.apply(row));
                        if (wanted != null
                                && !Values.identity(id.apply(wanted)).equals(Values.identity(id.apply(row)))) {
                            throw Violation.of("IDs must not depend on arrival order or batch cuts.", trace)
                                    .at(batch)
                                    .comparedWith(twin)
                                    .expected(List.of(wanted))
                                    .actual(List.of(row));
                        }
                    }
                }
            }
        };
    }

    /** No two committed rows are about the same subject. */
    public static <I, O> Rule<I, O> nothingIsEmittedTwice(Function<O, Object> subject) {
        return trace -> {
            Set<Object> seen = new HashSet<>();
            for (BatchTrace<I, O> batch : trace.committed()) {
                for (O row : batch.output()) {
                    if (!seen.add(Values.identity(subject.apply(row)))) {
                        throw Violation.of("Nothing may come out twice.", trace)
                                .at(batch)
                                .because(Values.show(subject.apply(row)) + " came out a second time.");
                    }
                }
            }
        };
    }

    /** A key holds no state once the job's clock, or else its watermark, has passed the key's last event plus this. */
    public static <I, O> Rule<I, O> idleStateIsEvicted(Duration idle) {
        return trace -> {
            boolean byClock = trace.job().followsTheClock() || trace.job().runsAtIntervals();
            EventTime<I> time = byClock ? null : eventTime(trace);
            Map<Object, Long> lastSeen = new HashMap<>();
            for (BatchTrace<I, O> batch : trace.committed()) {
                for (I event : batch.admitted()) {
                    lastSeen.merge(
                            trace.job().keyOf(event), time == null ? batch.clock() : time.millis(event), Math::max);
                }
                long now = byClock ? batch.clock() : batch.watermark();
                for (Object key : batch.state().keySet()) {
                    Long last = lastSeen.get(key);
                    if (last != null && now > last + idle.toMillis()) {
                        throw Violation.of("An idle key must leave state.", trace)
                                .at(batch)
                                .because("Key " + key + " was last seen at " + Times.show(last) + ", and the "
                                        + (byClock ? "clock" : "watermark") + " is more than " + Times.show(idle)
                                        + " past that, but its state is still there.");
                    }
                }
            }
        };
    }

    /**
     * For a long run under steady load: state in the second half is at most a quarter larger than the largest in the
     * first quarter, give or take a few digits.
     */
    public static <I, O> Rule<I, O> stateIsBounded() {
        return trace -> {
            List<BatchTrace<I, O>> batches = trace.committed();
            long early = batches.subList(0, (batches.size() + 3) / 4).stream()
                    .mapToLong(Rules::stateSize)
                    .max()
                    .orElse(0);
            for (BatchTrace<I, O> batch : batches.subList(batches.size() / 2, batches.size())) {
                if (stateSize(batch) > early + early / 4 + 16) {
                    throw Violation.of("Under steady load, state must stop growing.", trace)
                            .at(batch)
                            .because("State held at most " + early + " bytes in the first quarter of the run, and "
                                    + stateSize(batch) + " after batch " + batch.id() + ".");
                }
            }
        };
    }

    /** For rules of your own: fails with the timeline unless the batch's rows, or a view of them, are the expected ones. */
    public static void requireRows(
            String rule, Trace<?, ?> trace, BatchTrace<?, ?> batch, List<?> expected, List<?> actual) {
        if (!Rows.same(expected, actual)) {
            throw differ(rule, trace, batch, expected, actual);
        }
    }

    private static long stateSize(BatchTrace<?, ?> batch) {
        return batch.state().values().stream().mapToLong(Integer::longValue).sum();
    }

    private static <I, O> void requireSameBatches(String rule, String detail, Trace<I, O> trace, Trace<I, O> twin) {
        List<BatchTrace<I, O>> batches = trace.committed();
        for (int i = 0; i < batches.size(); i++) {
            List<O> expected = twin.batches().get(i).output();
            if (!Rows.same(expected, batches.get(i).output())) {
                throw differ(
                                rule,
                                trace,
                                batches.get(i),
                                expected,
                                batches.get(i).output())
                        .because(detail);
            }
        }
    }

    private static Violation differ(
            String rule, Trace<?, ?> trace, BatchTrace<?, ?> batch, List<?> expected, List<?> actual) {
        return Violation.of(rule, trace)
                .at(batch)
                .expected(Rows.minus(expected, actual))
                .actual(Rows.minus(actual, expected));
    }

    /** The events in one batch, and in time order with a batch for each time. Neither makes any of them late. */
    private static <I> List<Scenario<I>> rearranged(Trace<I, ?> trace, List<I> events) {
        Map<Long, List<I>> byTime = events.stream()
                .collect(Collectors.groupingBy(eventTime(trace)::millis, TreeMap::new, Collectors.toList()));
        return List.of(Scenario.ofBatches(List.of(events)), Scenario.ofBatches(List.copyOf(byTime.values())));
    }

    private static <I, O> Trace<I, O> runWithEnding(Trace<I, O> like, Scenario<I> scenario, Scenario<I> ending) {
        List<Step<I>> steps = new ArrayList<>(scenario.steps());
        steps.addAll(ending.steps());
        // The empty batch lets the last watermark take effect where there are no idle batches.
        return inMemory().run(like.job(), scenario.withSteps(steps).thenBatch());
    }

    private static <I> EventTime<I> eventTime(Trace<I, ?> trace) {
        return trace.job()
                .eventTime()
                .orElseThrow(() -> new IllegalStateException("This rule needs a job with eventTime(...)."));
    }

    private static <I> List<I> reversed(List<I> events) {
        List<I> reversed = new ArrayList<>(events);
        Collections.reverse(reversed);
        return reversed;
    }
}

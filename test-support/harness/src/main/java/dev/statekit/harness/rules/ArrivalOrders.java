package dev.statekit.harness.rules;

import dev.statekit.harness.internals.evidence.Evidence;
import dev.statekit.harness.internals.evidence.Situation;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.job.EventTime;
import dev.statekit.harness.internals.job.QueryDefinition;
import dev.statekit.harness.internals.value.Rows;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The rules by which the same events, arriving in another way, must give the same result. */
final class ArrivalOrders {
    private static final Situation SEVERAL =
            new Situation(Situation.Need.NOTHING, "were events at two different times admitted");
    private static final Situation ENDED =
            new Situation(Situation.Need.NOTHING, "did the ending's events lie after all the others");

    private ArrivalOrders() {}

    static <I, O> void requireSameRows(Trace<I, O> given, Scenario<I> ending) {
        // An ending that the scenario has overtaken would be late in some runs and not in others.
        boolean ends = given.job().definition().eventTime().stream().allMatch(time -> {
            long newest = given.scenario().events().stream()
                    .mapToLong(time::millis)
                    .max()
                    .orElse(0);
            return ending.events().stream().allMatch(event -> time.millis(event) > newest);
        });
        Evidence.need(ENDED, () -> ends);
        if (!ends && Evidence.isSearching()) {
            return;
        }
        Trace<I, O> trace = Results.withoutStragglers(given.rerun(ended(given.scenario(), ending)));
        Set<I> endings = Collections.newSetFromMap(new IdentityHashMap<>());
        endings.addAll(ending.events());
        List<I> admitted = trace.admitted().stream()
                .filter(event -> !endings.contains(event))
                .toList();
        List<Scenario<I>> others = rearranged(given, admitted);
        Trace<I, O> atOnce = given.rerun(ended(others.get(0), ending));
        requireLike(trace, atOnce);
        requireLike(given.rerun(ended(others.get(1), ending)), atOnce);
        Evidence.need(Situation.ROWS, () -> !trace.output().isEmpty());
    }

    private static <I, O> void requireLike(Trace<I, O> trace, Trace<I, O> atOnce) {
        Rows rows = trace.job().definition().rows;
        List<O> wanted = Results.of(atOnce);
        List<O> given = Results.of(trace);
        // One batch gives each group's final row alone. Several rightly give the updates on the way there too.
        if (Results.areUpdates(trace) && rows.minus(wanted, given).isEmpty()) {
            return;
        }
        Differences.between("Arrival order and batch cuts must change nothing.", trace, wanted, given)
                .ifPresent(violation -> {
                    throw violation
                            .comparedWith(atOnce)
                            .noting("Rows reach an operator in any order, so two runs of one batch can differ too.");
                });
    }

    static <I, O> void requireSameIds(Trace<I, O> trace, Function<O, Object> subject, Function<O, Object> id) {
        Set<Object> seen = new HashSet<>();
        List<I> distinct = trace.admitted().stream()
                .filter(event -> seen.add(Values.identity(event)))
                .toList();
        for (Scenario<I> other : rearranged(trace, distinct)) {
            Trace<I, O> twin = trace.rerun(other);
            Map<Object, O> known = new HashMap<>();
            twin.output().forEach(row -> known.put(Values.identity(subject.apply(row)), row));
            Evidence.need(
                    Situation.ROWS,
                    () -> trace.output().stream()
                            .anyMatch(row -> known.containsKey(Values.identity(subject.apply(row)))));
            for (BatchTrace<I, O> batch : trace.committed()) {
                for (O row : batch.output()) {
                    O wanted = known.get(Values.identity(subject.apply(row)));
                    if (wanted != null && !Values.identity(id.apply(wanted)).equals(Values.identity(id.apply(row)))) {
                        throw Violation.of("IDs must not depend on arrival order or batch cuts.", trace)
                                .at(batch)
                                .comparedWith(twin)
                                .expected(List.of(wanted))
                                .actual(List.of(row));
                    }
                }
            }
        }
    }

    /**
     * The events in one batch, and in time order. Neither makes any of them late. The second has a batch for each time,
     * or in a pack one for each watermark, since only those are the same for all of its scenarios. A query with no
     * watermark gets its batches backwards.
     */
    private static <I> List<Scenario<I>> rearranged(Trace<I, ?> trace, List<I> events) {
        Definition<I, ?> job = trace.job().definition();
        if (job.eventTime().isEmpty() && job instanceof QueryDefinition && !job.followsTheClock()) {
            List<List<I>> backwards = new ArrayList<>();
            trace.committed().forEach(batch -> backwards.add(0, batch.input()));
            Evidence.need(
                    SEVERAL,
                    () -> backwards.stream().filter(batch -> !batch.isEmpty()).count() > 1);
            return List.of(Scenario.ofBatches(List.of(events)), Scenario.ofBatches(backwards));
        }
        EventTime<I> time = job.requireEventTime();
        NavigableSet<Long> cuts = new TreeSet<>();
        for (BatchTrace<I, ?> batch : trace.committed()) {
            LongStream times = batch.input().stream().mapToLong(time::millis);
            if (Evidence.isPacked()) {
                times.filter(each -> cuts.isEmpty() || each > cuts.last()).max().ifPresent(cuts::add);
            } else {
                times.forEach(cuts::add);
            }
        }
        Map<Long, List<I>> byTime = events.stream()
                .collect(Collectors.groupingBy(
                        event -> Objects.requireNonNull(cuts.ceiling(time.millis(event))),
                        TreeMap::new,
                        Collectors.toList()));
        Evidence.need(SEVERAL, () -> byTime.size() > 1);
        return List.of(Scenario.ofBatches(List.of(events)), Scenario.ofBatches(List.copyOf(byTime.values())));
    }

    private static <I> Scenario<I> ended(Scenario<I> scenario, Scenario<I> ending) {
        List<Step<I>> steps = new ArrayList<>(scenario.steps());
        steps.addAll(ending.steps());
        // The empty batch lets the last watermark take effect where there are no idle batches.
        return scenario.withSteps(steps).thenBatch();
    }
}

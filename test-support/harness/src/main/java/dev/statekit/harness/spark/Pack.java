package dev.statekit.harness.spark;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.job.EventTime;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Scenarios that cannot tell whether they run alone or in one query: disjoint keys, and one schedule. */
final class Pack<I, O> {
    private final Job<I, O> job;
    private final List<Scenario<I>> members = new ArrayList<>();
    private final Map<Object, Integer> owners = new HashMap<>();

    private Pack(Job<I, O> job) {
        this.job = job;
    }

    static <I, O> List<Pack<I, O>> sort(Job<I, O> job, List<Scenario<I>> scenarios) {
        if (job.outputKey().isEmpty()) {
            throw new IllegalStateException(
                    "To share a query, the job must say whose each row is: call outputKeyedBy.");
        }
        Map<List<Object>, List<Pack<I, O>>> bySchedule = new LinkedHashMap<>();
        for (Scenario<I> scenario : scenarios) {
            Set<Object> keys = keysOf(job, scenario);
            List<Pack<I, O>> packs = bySchedule.computeIfAbsent(schedule(job, scenario), unused -> new ArrayList<>());
            Pack<I, O> pack = packs.stream()
                    .filter(each -> keys.stream().noneMatch(each.owners::containsKey))
                    .findFirst()
                    .orElseGet(() -> new Pack<>(job));
            if (pack.members.isEmpty()) {
                packs.add(pack);
            }
            keys.forEach(key -> pack.owners.put(key, pack.members.size()));
            pack.members.add(scenario);
        }
        return bySchedule.values().stream().flatMap(List::stream).toList();
    }

    private static <I, O> Set<Object> keysOf(Job<I, O> job, Scenario<I> scenario) {
        try {
            return job.keysOf(scenario);
        } catch (RuntimeException e) {
            throw Violation.crash(new Trace<>(job, scenario, "on real Spark", List.of()), 0, e);
        }
    }

    /** Everything that a query shares between keys: the steps, the clock and the watermark. */
    private static <I> List<Object> schedule(Job<I, ?> job, Scenario<I> scenario) {
        List<Object> schedule = new ArrayList<>(List.of(scenario.idleBatches()));
        Optional<EventTime<I>> time = job.eventTime();
        long watermark = 0;
        for (Step<I> step : scenario.steps()) {
            if (step instanceof Step.Batch<I> batch) {
                watermark = time.isEmpty() ? 0 : time.get().watermarkAfter(watermark, batch.events());
                schedule.add(watermark);
            } else {
                schedule.add(step);
            }
        }
        return schedule;
    }

    void run(Engine engine, Consumer<Trace<I, O>> each) {
        if (members.size() == 1) {
            each.accept(engine.run(job, members.get(0)));
            return;
        }
        List<Trace<I, O>> traces;
        try {
            traces = split(engine.run(job, merged()));
        } catch (Violation together) {
            narrow(engine, each);
            // No part fails by itself, so keys disturb each other.
            throw together;
        }
        traces.forEach(each);
    }

    /** Most faults show in any scenario, so the first goes alone before the rest are halved. */
    private void narrow(Engine engine, Consumer<Trace<I, O>> each) {
        int middle = (members.size() + 1) / 2;
        for (List<Scenario<I>> part :
                List.of(members.subList(0, 1), members.subList(1, middle), members.subList(middle, members.size()))) {
            sort(job, part).forEach(pack -> pack.run(engine, each));
        }
    }

    private Scenario<I> merged() {
        List<Step<I>> steps = new ArrayList<>(members.get(0).steps());
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof Step.Batch) {
                List<I> events = new ArrayList<>();
                for (Scenario<I> member : members) {
                    events.addAll(((Step.Batch<I>) member.steps().get(i)).events());
                }
                steps.set(i, new Step.Batch<>(events));
            }
        }
        return members.get(0).withSteps(steps);
    }

    private List<Trace<I, O>> split(Trace<I, O> whole) {
        List<List<BatchTrace<I, O>>> parts = lists();
        for (BatchTrace<I, O> batch : whole.batches()) {
            Dealer dealer = new Dealer(whole, batch);
            List<List<I>> input = dealer.deal(batch.input(), job::keyOf);
            List<List<I>> late = dealer.deal(batch.late(), job::keyOf);
            List<List<O>> output = dealer.deal(batch.output(), job.outputKey().orElseThrow());
            List<List<Object>> keys = dealer.deal(batch.state().keySet(), Function.identity());
            for (int i = 0; i < members.size(); i++) {
                Map<Object, Integer> state = new HashMap<>();
                keys.get(i).forEach(key -> state.put(key, batch.state().get(key)));
                parts.get(i)
                        .add(new BatchTrace<>(
                                batch.step(),
                                batch.id(),
                                batch.kind(),
                                batch.clock(),
                                batch.watermark(),
                                input.get(i),
                                late.get(i),
                                output.get(i),
                                state));
            }
        }
        return IntStream.range(0, members.size())
                .mapToObj(i -> new Trace<>(job, members.get(i), whole.engine(), parts.get(i)))
                .toList();
    }

    private <T> List<List<T>> lists() {
        return members.stream().<List<T>>map(member -> new ArrayList<>()).toList();
    }

    /** Hands one batch's rows to the scenarios that own their keys. */
    private final class Dealer {
        private final Trace<I, O> whole;
        private final BatchTrace<I, O> batch;

        Dealer(Trace<I, O> whole, BatchTrace<I, O> batch) {
            this.whole = whole;
            this.batch = batch;
        }

        <T> List<List<T>> deal(Collection<T> items, Function<T, Object> keyOf) {
            List<List<T>> hands = lists();
            for (T item : items) {
                Integer owner = owners.get(keyOf.apply(item));
                if (owner == null) {
                    throw Violation.of("Rows and state belong to the keys that came in.", whole)
                            .at(batch)
                            .because("No event has the key " + keyOf.apply(item) + ".");
                }
                hands.get(owner).add(item);
            }
            return hands;
        }
    }
}

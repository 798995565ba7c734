package dev.statekit.harness.spark;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.job.EventTime;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.StateEntry;
import dev.statekit.harness.trace.StateSnapshot;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scenarios that cannot tell whether they run alone or in one query: disjoint keys, and one schedule. */
final class Pack<I, O> {
    private final Job<I, O> job;
    private final Definition<I, O> definition;
    private final List<Scenario<I>> members = new ArrayList<>();
    private final Map<Object, Share> shares = new HashMap<>();

    /** Scenarios can share a key that has the very same events in all of them, as an ending's has. */
    private record Share(List<Object> history, List<Integer> owners) {}

    private Pack(Job<I, O> job) {
        this.job = job;
        definition = job.definition();
    }

    static <I, O> List<Pack<I, O>> sort(Job<I, O> job, List<Scenario<I>> scenarios) {
        Definition<I, O> definition = job.definition();
        Map<Object, List<Pack<I, O>>> bySchedule = new LinkedHashMap<>();
        for (Scenario<I> scenario : scenarios) {
            Map<Object, List<Object>> keys = histories(definition, scenario);
            List<Pack<I, O>> packs =
                    bySchedule.computeIfAbsent(schedule(definition, scenario), unused -> new ArrayList<>());
            Pack<I, O> pack = packs.stream()
                    .filter(each -> keys.keySet().stream()
                            .allMatch(key -> !each.shares.containsKey(key)
                                    || each.shares.get(key).history.equals(keys.get(key))))
                    .findFirst()
                    .orElseGet(() -> new Pack<>(job));
            if (pack.members.isEmpty()) {
                packs.add(pack);
            }
            keys.forEach((key, history) -> pack.shares
                    .computeIfAbsent(key, unused -> new Share(history, new ArrayList<>()))
                    .owners
                    .add(pack.members.size()));
            pack.members.add(scenario);
        }
        return bySchedule.values().stream().flatMap(List::stream).toList();
    }

    /** Each key's events with their steps. An event that has no key is one that a wiring drops, or the run will fail. */
    private static <I> Map<Object, List<Object>> histories(Definition<I, ?> job, Scenario<I> scenario) {
        Map<Object, List<Object>> histories = new HashMap<>();
        job.initialKeys(scenario).forEach(key -> histories.put(job.identify(key), new ArrayList<>()));
        for (int i = 0; i < scenario.steps().size(); i++) {
            if (scenario.steps().get(i) instanceof Step.Batch<I> batch) {
                for (I event : batch.events()) {
                    Collections.addAll(
                            histories.computeIfAbsent(keyOf(job, event), unused -> new ArrayList<>()),
                            i,
                            Values.key(event));
                }
            }
        }
        return histories;
    }

    private static <I> Object keyOf(Definition<I, ?> job, I event) {
        Object key = job.keyOrNone(event);
        return key.equals(Definition.NO_KEY) ? List.of(Values.key(event)) : key;
    }

    /** Everything that a query shares between keys: the steps, the clock and the watermark. */
    private static <I> List<Object> schedule(Definition<I, ?> job, Scenario<I> scenario) {
        List<Object> schedule = new ArrayList<>(List.of(scenario.idleBatches()));
        Optional<EventTime<I>> time = job.eventTime();
        long watermark = 0;
        for (Step<I> step : scenario.steps()) {
            if (step instanceof Step.Batch<I> batch) {
                watermark = time.isEmpty() ? 0 : after(watermark, time.get(), batch.events());
                schedule.add(watermark);
            } else {
                schedule.add(step);
            }
        }
        return schedule;
    }

    /** A wiring may make the time itself. A generator's pack has one watermark all the same. */
    private static <I> long after(long watermark, EventTime<I> time, List<I> events) {
        try {
            return time.watermarkAfter(watermark, events);
        } catch (Refusal | IllegalArgumentException noTimeOfTheirOwn) {
            return watermark;
        }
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
                for (int member = 0; member < members.size(); member++) {
                    for (I event : ((Step.Batch<I>) members.get(member).steps().get(i)).events()) {
                        if (Objects.requireNonNull(shares.get(keyOf(definition, event)))
                                        .owners
                                        .get(0)
                                == member) {
                            events.add(event);
                        }
                    }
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
            List<List<I>> input = dealer.deal(batch.input(), event -> keyOf(definition, event));
            List<List<I>> late = dealer.deal(batch.late(), event -> keyOf(definition, event));
            List<List<O>> output = dealer.deal(batch.output(), definition::keyOfRow);
            Map<Boolean, List<StateEntry>> held =
                    batch.state().entries().stream().collect(Collectors.partitioningBy(StateEntry::isTheFunctions));
            List<List<StateEntry>> own =
                    dealer.deal(Objects.requireNonNull(held.get(true)), entry -> definition.identify(entry.key()));
            for (int i = 0; i < members.size(); i++) {
                // Whose the rows of other operators are is unknown, so each scenario answers for them all.
                List<StateEntry> mine = own.get(i);
                StateSnapshot state = new StateSnapshot(
                        () -> Stream.concat(mine.stream(), Objects.requireNonNull(held.get(false)).stream())
                                .toList());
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
                                state,
                                own(batch.dropped(), late.get(i)),
                                batch.watermarks()));
            }
        }
        return IntStream.range(0, members.size())
                .mapToObj(i -> new Trace<>(job, members.get(i), whole.engine(), parts.get(i), null, whole::rerun))
                .toList();
    }

    /** Spark counts for the whole pack. If one operator dropped rows, this scenario's late events are its share. */
    private static Map<String, Long> own(Map<String, Long> dropped, List<?> late) {
        return dropped.size() > 1
                ? dropped
                : late.isEmpty() ? Map.of() : Map.of(dropped.keySet().iterator().next(), (long) late.size());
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
                Object key = keyOf.apply(item);
                Share share = shares.get(key);
                if (share == null) {
                    throw Violation.of("Rows and state belong to the keys that came in.", whole)
                            .at(batch)
                            .because("No event has the key " + key + ".");
                }
                share.owners.forEach(owner -> hands.get(owner).add(item));
            }
            return hands;
        }
    }
}

package dev.statekit.harness.internals.memory;

import dev.statekit.harness.internals.engine.Query;
import dev.statekit.harness.internals.job.EventTime;
import dev.statekit.harness.internals.job.StructuredDefinition;
import dev.statekit.harness.internals.memory.StatefulStep.Group;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.scenario.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Structured Streaming's batch loop: the watermark, late rows, grouping, idle batches and replays. */
final class MicroBatches<K, I, S, O> implements Query<I, O> {
    private final StructuredDefinition<K, I, S, O> job;
    private final Scenario<I> scenario;
    private final StatefulStep<K, I, S, O> operator;
    private final @Nullable EventTime<I> eventTime;
    private final boolean hasFractions;
    private Plan<I> latest = new Plan<>(-1, List.of(), 0, 0, 0);
    private long nextWatermark;
    private boolean ranSinceStart;

    /** What Spark writes to its offset log before a batch, and so what a replay repeats. */
    private record Plan<I>(int id, List<I> events, long clock, long previousWatermark, long watermark) {}

    MicroBatches(StructuredDefinition<K, I, S, O> job, Scenario<I> scenario, StatefulStep<K, I, S, O> operator) {
        this.job = job;
        this.scenario = scenario;
        this.operator = operator;
        this.hasFractions = job.keys().hasFractions();
        this.eventTime = job.eventTime().orElse(null);
        if (eventTime == null && job.followsEventTime()) {
            throw new Refusal("Event-time timeouts need a watermark: call eventTime(...).");
        }
    }

    @Override
    public Outcome<I, O> batch(List<I> events, long clock) {
        latest = new Plan<>(latest.id + 1, events, clock, latest.watermark, nextWatermark);
        return execute();
    }

    /** Spark asks the plan of the batch before, so a query that has just started never runs an idle batch. */
    @Override
    public Optional<Outcome<I, O>> idle(long clock) {
        return ranSinceStart && operator.wantsIdleBatch(nextWatermark > latest.watermark)
                ? Optional.of(batch(List.of(), clock))
                : Optional.empty();
    }

    @Override
    public void raiseWatermark(long watermark) {
        nextWatermark = Math.max(nextWatermark, watermark);
    }

    @Override
    public void stop() {
        ranSinceStart = false;
    }

    @Override
    public Outcome<I, O> replay() {
        operator.rollBack();
        return execute();
    }

    @Override
    public void close() {}

    private Outcome<I, O> execute() {
        ranSinceStart = true;
        List<I> late = new ArrayList<>(0);
        List<O> output = new ArrayList<>();
        try {
            operator.run(group(late), latest.id, latest.clock, latest.watermark, output);
        } catch (Exception e) {
            throw ExceptionUtils.asRuntimeException(e);
        }
        if (eventTime != null) {
            nextWatermark = eventTime.watermarkAfter(latest.watermark, latest.events);
        }
        return new Outcome<>(
                latest.clock,
                latest.watermark,
                late,
                output,
                operator.snapshot(),
                late.isEmpty() ? Map.of() : Map.of(job.operator.name(), (long) late.size()),
                Map.of());
    }

    private Map<Object, Group<K, I, S>> group(List<I> late) {
        Map<Object, Group<K, I, S>> groups = new LinkedHashMap<>();
        if (latest.id == 0) {
            job.initialState(scenario)
                    .orElse(Map.of())
                    .forEach((key, state) ->
                            groups.put(job.keys().bytesOf(key), new Group<>(key, new ArrayList<>(), state)));
        }
        Map<Object, Object> zeros = hasFractions ? new HashMap<>() : Map.of();
        boolean dropsLateRows = job.followsEventTime();
        for (I event : latest.events) {
            if (dropsLateRows && eventTime != null && eventTime.isLate(event, latest.previousWatermark)) {
                late.add(event);
            } else {
                I copy = job.input().copy(event);
                K key = job.groupOf(copy);
                groups.computeIfAbsent(
                                idOf(key, zeros),
                                unused -> new Group<>(job.keys().copy(key), new ArrayList<>(2), null))
                        .events()
                        .add(copy);
            }
        }
        groups.values().forEach(group -> shuffle(group.events()));
        return groups;
    }

    /** Spark finds state by a key's bytes. But it groups a batch by sorting, where 0.0 is -0.0 and the first one wins. */
    private Object idOf(K key, Map<Object, Object> firstOfItsKind) {
        Object bytes = job.keys().bytesOf(key);
        return hasFractions
                ? firstOfItsKind.computeIfAbsent(Values.withOneZero(job.keys().copy(key)), unused -> bytes)
                : bytes;
    }

    /** How far ahead the state's last timeout lies, from the clock or else from the newest event. */
    long timeoutSpan() {
        long now = job.followsTheClock() ? latest.clock : nextWatermark + job.lateness.toMillis();
        return operator.lastTimeout() - now;
    }

    /** Spark promises no order within a key. The order here depends on the batch alone, so a failure repeats. */
    private void shuffle(List<I> events) {
        if (events.size() > 1) {
            SplittableRandom random = new SplittableRandom(latest.id);
            for (int i = events.size() - 1; i > 0; i--) {
                Collections.swap(events, i, random.nextInt(i + 1));
            }
        }
    }
}

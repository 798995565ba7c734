package dev.statekit.harness.internals.memory;

import dev.statekit.harness.internals.engine.Query;
import dev.statekit.harness.internals.job.DStreamDefinition;
import dev.statekit.harness.internals.job.DStreamOperator;
import dev.statekit.harness.internals.job.MappingFunction;
import dev.statekit.harness.scenario.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A DStream's batch loop. State is saved every few batches, and a restart runs the batches since then again. */
final class DStreamBatches<K, I, V, S, O> implements Query<I, O> {
    private final DStreamDefinition<K, I, S, O> job;
    private final DStreamOperator<K, I, V, S> operator;
    private final Scenario<I> scenario;
    private final int batchesPerCheckpoint;
    private final List<List<I>> input = new ArrayList<>();
    private Map<K, Held<S>> state = new LinkedHashMap<>();

    /** The state after the latest batch, in objects that no function sees again. */
    private Map<K, Held<S>> settled = Map.of();

    private List<Object> rows = List.of();
    private Checkpoint<K, S> checkpoint = new Checkpoint<>(-1, Map.of(), List.of());
    private boolean stopped;

    private record Held<S>(S value, long since) {}

    private record Checkpoint<K, S>(int batch, Map<K, Held<S>> state, List<Object> rows) {}

    private DStreamBatches(
            DStreamDefinition<K, I, S, O> job, DStreamOperator<K, I, V, S> operator, Scenario<I> scenario) {
        this.job = job;
        this.operator = operator;
        this.scenario = scenario;
        this.batchesPerCheckpoint = operator.batchesPerCheckpoint(job.interval);
    }

    static <K, I, S, O> Query<I, O> open(DStreamDefinition<K, I, S, O> job, Scenario<I> scenario) {
        job.requireExpressible(scenario);
        DStreamOperator<K, I, ?, S> operator = Optional.ofNullable(job.operator)
                .orElseThrow(() -> new IllegalArgumentException(
                        "The in-memory engine runs a state function, and this job is only wiring. Use realSpark()."));
        return new DStreamBatches<>(job, operator, scenario);
    }

    @Override
    public Outcome<I, O> batch(List<I> events, long clock) {
        recover();
        input.add(events);
        run(input.size() - 1);
        return outcome();
    }

    @Override
    public Optional<Outcome<I, O>> idle(long clock) {
        return Optional.empty();
    }

    @Override
    public void stop() {
        stopped = true;
    }

    @Override
    public Outcome<I, O> replay() {
        recover();
        return outcome();
    }

    @Override
    public void close() {}

    private void recover() {
        if (stopped) {
            stopped = false;
            state = copy(checkpoint.state);
            settled = checkpoint.state;
            rows = checkpoint.rows;
            for (int batch = checkpoint.batch + 1; batch < input.size(); batch++) {
                run(batch);
            }
        }
    }

    private void run(int batch) {
        long time = job.timeOf(batch);
        if (batch == 0) {
            job.initialState(scenario)
                    .orElse(Map.of())
                    .forEach((key, value) -> state.put(key, new Held<>(JavaCopies.of(value), time)));
        }
        boolean saves = (batch + 1) % batchesPerCheckpoint == 0;
        List<Object> given = new ArrayList<>();
        boolean snapshots = true;
        if (operator instanceof DStreamOperator.MapWithState<K, I, V, S> mapping) {
            map(mapping.function(), values(batch), time, saves, given);
            snapshots = mapping.snapshots();
        } else {
            update((DStreamOperator.UpdateStateByKey<K, I, V, S>) operator, values(batch), time);
        }
        // Copied only now: until the batch ends, a row can be the very object that a later call changes.
        given.replaceAll(JavaCopies::of);
        settled = state;
        state = copy(state);
        if (snapshots) {
            given.clear();
            state.forEach((key, held) -> given.add(new Tuple2<>(key, JavaCopies.of(held.value))));
        }
        rows = given;
        if (saves) {
            checkpoint = new Checkpoint<>(batch, copy(state), rows);
        }
    }

    private void update(DStreamOperator.UpdateStateByKey<K, I, V, S> step, Map<K, List<V>> values, long time) {
        var function = step.update().fresh();
        state.keySet().forEach(key -> values.putIfAbsent(key, List.of()));
        values.forEach((key, news) -> {
            try {
                // Spark's list is a view of an immutable one.
                var next = function.call(
                        Collections.unmodifiableList(news),
                        org.apache.spark.api.java.Optional.ofNullable(valueOf(key)));
                put(key, next.orNull(), time);
            } catch (Exception e) {
                throw ExceptionUtils.asRuntimeException(e);
            }
        });
    }

    /** Spark looks for keys that have timed out only in a batch whose state it saves. */
    private void map(
            MappingFunction<K, V, S> function, Map<K, List<V>> values, long time, boolean saves, List<Object> given) {
        MappingFunction.Task<K, V, S> task = function.fresh();
        BiConsumer<K, MappingFunction.Result<S>> keep = (key, result) -> {
            put(key, result.state(), time);
            if (result.row() != null) {
                given.add(result.row());
            }
        };
        values.forEach((key, news) ->
                news.forEach(value -> keep.accept(key, task.onValue(time, key, value, valueOf(key)))));
        if (saves) {
            function.timeout()
                    .ifPresent(timeout -> new LinkedHashMap<>(state).forEach((key, held) -> {
                        if (held.since < time - timeout.toMillis()) {
                            keep.accept(key, task.onTimeout(time, key, held.value));
                        }
                    }));
        }
    }

    /** Spark promises no order within a key. The order here depends on the batch alone, so a failure repeats. */
    private Map<K, List<V>> values(int batch) {
        Map<K, List<V>> values = new LinkedHashMap<>();
        for (I event : input.get(batch)) {
            Tuple2<K, V> pair = operator.pairOf(JavaCopies.of(event));
            values.computeIfAbsent(JavaCopies.of(pair._1()), unused -> new ArrayList<>())
                    .add(JavaCopies.of(pair._2()));
        }
        values.values().forEach(news -> Collections.shuffle(news, new Random(new SplittableRandom(batch).nextLong())));
        return values;
    }

    private @Nullable S valueOf(K key) {
        Held<S> held = state.get(key);
        return held == null ? null : held.value;
    }

    private void put(K key, @Nullable S value, long time) {
        if (value == null) {
            state.remove(key);
        } else {
            state.put(key, new Held<>(value, time));
        }
    }

    private Map<K, Held<S>> copy(Map<K, Held<S>> original) {
        Map<K, Held<S>> copy = new LinkedHashMap<>();
        original.forEach((key, held) -> copy.put(key, new Held<>(JavaCopies.of(held.value), held.since)));
        return copy;
    }

    private Outcome<I, O> outcome() {
        List<Tuple2<?, ?>> held = new ArrayList<>(settled.size());
        settled.forEach((key, each) -> held.add(new Tuple2<>(key, each.value)));
        return new Outcome<>(
                job.timeOf(input.size() - 1),
                0,
                List.of(),
                rows.stream().map(row -> job.row(row, false)).toList(),
                Query.stateOfDStream(held));
    }
}

package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.code.UserCode;
import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.plan.Wiring;
import dev.statekit.harness.internals.refusal.Misfit;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.TimeMode;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A Structured Streaming job around one state function. */
public final class StructuredDefinition<K, I, S, O> extends StreamDefinition<I, O> {
    public final Operator<K, I, S, O> operator;
    public TimeMode timeMode = TimeMode.None();
    public @Nullable UserCode<MapFunction<I, K>> key;
    public @Nullable String timeColumn;
    public Duration lateness = Duration.ZERO;
    public @Nullable Function<List<K>, Map<K, S>> initial;
    public @Nullable Function<Dataset<I>, Dataset<O>> wiring;

    /** Each is found from the function's types on first use, unless it was given. */
    public @Nullable Codec<K> keys;

    public @Nullable Codec<I> input;
    public @Nullable Codec<S> state;
    public @Nullable Codec<O> output;

    private final Map<Encoder<?>, Codec<?>> variables = new ConcurrentHashMap<>();

    public StructuredDefinition(Operator<K, I, S, O> operator) {
        this.operator = operator;
    }

    public boolean followsEventTime() {
        return timeMode.equals(TimeMode.EventTime());
    }

    @Override
    public boolean followsTheClock() {
        return timeMode.equals(TimeMode.ProcessingTime());
    }

    public GroupStateTimeout timeouts() {
        return followsEventTime()
                ? GroupStateTimeout.EventTimeTimeout()
                : followsTheClock() ? GroupStateTimeout.ProcessingTimeTimeout() : GroupStateTimeout.NoTimeout();
    }

    /** The mode that the function is given. */
    public OutputMode functionMode() {
        return Objects.requireNonNullElse(outputMode, OutputMode.Append());
    }

    public MapFunction<I, K> keyFunction() {
        if (key == null) {
            throw new Refusal("The job has no key: call keyedBy(...).");
        }
        return key.fresh();
    }

    public K groupOf(I event) {
        try {
            return keyFunction().call(event);
        } catch (Exception e) {
            throw ExceptionUtils.asRuntimeException(e);
        }
    }

    public Optional<Map<K, S>> initialState(Scenario<I> scenario) {
        return Optional.ofNullable(initial)
                .map(find ->
                        find.apply(scenario.events().stream().map(this::groupOf).toList()));
    }

    @Override
    public List<Codec<?>> inputs() {
        return List.of(input());
    }

    @Override
    public Codec<O> outputOf(Dataset<O> rows) {
        return output();
    }

    @Override
    public OutputMode modeOf(Wiring plan) {
        return outputMode == null ? plan.outputMode() : outputMode;
    }

    @Override
    public Codec<?> functionKeys() {
        return keys();
    }

    @Override
    public @Nullable Codec<?> functionState() {
        return operator instanceof Operator.Groups ? state() : null;
    }

    @Override
    public void requireFits(Wiring plan) {
        List<Duration> found = timeColumn == null ? List.of(lateness) : plan.latenesses();
        if (!found.contains(lateness)) {
            throw new Misfit("The job's lateness is " + Times.show(lateness) + ", but its wiring has "
                    + (found.isEmpty() ? "no withWatermark." : "a withWatermark of " + Times.show(found.get(0)) + "."));
        }
    }

    /** The job's own wiring, or else the one that its settings describe. */
    @Override
    @SuppressWarnings("unchecked") // The stream of its only input.
    public Dataset<O> wire(List<Dataset<?>> streams, Scenario<I> scenario) {
        Dataset<I> events = (Dataset<I>) streams.get(0);
        if (wiring != null) {
            return wiring.apply(events);
        }
        Dataset<I> timed =
                timeColumn == null ? events : events.withWatermark(timeColumn, lateness.toMillis() + " milliseconds");
        return operator.apply(
                this,
                timed.groupByKey(keyFunction(), keys().encoder()),
                initialState(scenario)
                        .map(state -> grouped(events.sparkSession(), state))
                        .orElse(null));
    }

    private KeyValueGroupedDataset<K, S> grouped(SparkSession spark, Map<K, S> initial) {
        List<Tuple2<K, S>> pairs = initial.entrySet().stream()
                .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
                .toList();
        return spark.createDataset(pairs, Encoders.tuple(keys().encoder(), state().encoder()))
                .groupByKey((MapFunction<Tuple2<K, S>, K>) Tuple2::_1, keys().encoder())
                .mapValues((MapFunction<Tuple2<K, S>, S>) Tuple2::_2, state().encoder());
    }

    public Codec<K> keys() {
        if (keys == null) {
            keys = Types.of(operator, 0);
        }
        return keys;
    }

    public Codec<I> input() {
        if (input == null) {
            input = Types.of(operator, 1);
        }
        return input;
    }

    public Codec<S> state() {
        if (state == null) {
            state = Types.of(operator, 2);
        }
        return state;
    }

    public Codec<O> output() {
        if (output == null) {
            output = Types.of(operator, 3);
        }
        return output;
    }

    /** The codec of one of a processor's state variables, which it declares anew in every batch. */
    @SuppressWarnings("unchecked") // Each codec is stored under its own encoder.
    public <T> Codec<T> variable(Encoder<T> encoder) {
        return (Codec<T>) variables.computeIfAbsent(encoder, Codec::of);
    }

    @Override
    public boolean runsInMemory() {
        return true;
    }

    @Override
    public boolean isWired() {
        return wiring != null;
    }

    @Override
    public boolean hasKey() {
        return key != null;
    }

    @Override
    public Object keyOf(I event) {
        return identify(groupOf(event));
    }

    @Override
    @SuppressWarnings("unchecked") // Only keys of this job come here.
    public Object identify(@Nullable Object key) {
        return Values.key(key == null ? null : keys().copy((K) key));
    }

    @Override
    public Set<?> initialKeys(Scenario<I> scenario) {
        return initialState(scenario).orElse(Map.of()).keySet();
    }

    @Override
    public Optional<EventTime<I>> eventTime() {
        if (timeColumn == null) {
            return wiring == null ? Optional.empty() : plannedEventTime();
        }
        // A wiring may make the column itself.
        return wiring != null && !input().hasTime(timeColumn)
                ? plannedEventTime()
                : Optional.of(new EventTime<>(lateness, input().micros(timeColumn)));
    }

    @Override
    protected List<Class<?>> code() {
        return operator instanceof Operator.Groups
                ? List.of(operator.code().type(), state().type())
                : List.of(operator.code().type());
    }

    @Override
    public String summary() {
        return timeColumn == null ? label : (label.isEmpty() ? "" : label + ", ") + "lateness " + Times.show(lateness);
    }

    @Override
    public List<String> suspects() {
        List<String> suspects = new ArrayList<>(state == null ? List.of() : state.losses());
        variables.values().forEach(codec -> suspects.addAll(codec.losses()));
        suspects.addAll(super.suspects());
        return suspects;
    }
}

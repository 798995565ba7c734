package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.code.UserCode;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.scenario.Times;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.streaming.StateSpec;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A DStream job. Each batch of a scenario is one interval later than the one before. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class DStreamDefinition<K, I, S, O> extends Definition<I, O> {
    /** Null for a job that is only wiring. */
    public final @Nullable DStreamOperator<K, I, ?, S> operator;

    /** Turns what the operator gives into a row of the trace. */
    public Function<Object, ?> rowOf = row -> row;

    public Duration interval = Duration.ofSeconds(1);
    public List<Class<?>> code = List.of();
    public @Nullable Function<I, K> key;
    public @Nullable Function<List<K>, Map<K, S>> initial;

    /** Takes the job's {@code DStreamRig}, a public type that this package must not depend on. */
    public @Nullable Function<?, JavaStreamingContext> launcher;

    private DStreamDefinition(@Nullable DStreamOperator<K, I, ?, S> operator) {
        this.operator = operator;
        if (operator != null) {
            key = event -> operator.pairOf(event)._1();
            code = operator.code();
        }
    }

    public static <K, I, S, O> DStreamDefinition<K, I, S, O> wiringOnly() {
        return new DStreamDefinition<>(null);
    }

    /** Operators are made here, so that other jobs never load the classes of DStreams. */
    public static <K, I, V, S> DStreamDefinition<K, I, S, Tuple2<K, S>> updating(
            PairFunction<I, K, V> pair,
            Function2<List<V>, org.apache.spark.api.java.Optional<S>, org.apache.spark.api.java.Optional<S>> update) {
        return new DStreamDefinition<>(
                new DStreamOperator.UpdateStateByKey<>(new UserCode<>(pair), new UserCode<>(update)));
    }

    public static <K, I, V, S, O> DStreamDefinition<K, I, S, O> mapping(
            PairFunction<I, K, V> pair, StateSpec<K, V, S, ?> spec, boolean snapshots) {
        return new DStreamDefinition<>(
                new DStreamOperator.MapWithState<>(new UserCode<>(pair), new MappingFunction<>(spec), snapshots));
    }

    /** The time of the batch with this number. Spark puts batches on multiples of the interval. */
    public long timeOf(int batch) {
        return (Scenario.START.toEpochMilli() / interval.toMillis() + 1 + batch) * interval.toMillis();
    }

    public Optional<Map<K, S>> initialState(Scenario<I> scenario) {
        return Optional.ofNullable(initial)
                .map(find ->
                        find.apply(scenario.events().stream().map(this::groupOf).toList()));
    }

    /** A row of the operator, or with {@code wired} one of the job's own wiring, as the trace holds it. */
    @SuppressWarnings("unchecked") // Rows pass through both engines untyped; Job's factories name their type.
    public O row(Object given, boolean wired) {
        return (O) (wired ? given : rowOf.apply(given));
    }

    /** The timeout of {@code mapWithState}. */
    public Optional<Duration> timeout() {
        return operator instanceof DStreamOperator.MapWithState<?, ?, ?, ?> mapping
                ? mapping.function().timeout()
                : Optional.empty();
    }

    /** How many batches must run before the job can restart. */
    public int batchesBeforeRestart() {
        return initial == null || operator == null ? 0 : operator.batchesPerCheckpoint(interval);
    }

    /** Throws, with the reason, if no DStream could run the scenario. */
    public void requireExpressible(Scenario<I> scenario) {
        int batches = 0;
        for (Step<I> step : scenario.steps()) {
            if (step instanceof Step.Batch) {
                batches++;
            } else if (step instanceof Step.Wait) {
                throw new IllegalArgumentException("A DStream cannot wait: it runs a batch every "
                        + Times.show(interval) + ", data or not. Write an empty batch for each interval.");
            } else if (step instanceof Step.Watermark) {
                throw new IllegalArgumentException("A DStream has no watermark to move.");
            } else if (batches > 0 && batches < batchesBeforeRestart()) {
                throw new IllegalArgumentException("A DStream with an initial state cannot restart before it has run "
                        + batchesBeforeRestart() + " batches. Until then its state rests on the initial RDD, which a"
                        + " checkpoint does not keep.");
            }
        }
    }

    @Override
    public boolean runsAtIntervals() {
        return true;
    }

    @Override
    public boolean runsInMemory() {
        return operator != null;
    }

    @Override
    public boolean isWired() {
        return launcher != null;
    }

    @Override
    public boolean hasKey() {
        return key != null;
    }

    @Override
    public Object keyOf(I event) {
        return identify(groupOf(event));
    }

    /** A DStream does group by {@code equals}. */
    @Override
    public Object identify(@Nullable Object key) {
        return Values.identity(key);
    }

    @Override
    public Set<?> initialKeys(Scenario<I> scenario) {
        return initialState(scenario).orElse(Map.of()).keySet();
    }

    @Override
    protected List<Class<?>> code() {
        return code;
    }

    private K groupOf(I event) {
        if (key == null) {
            throw new Refusal("The job has no key: call keyedBy(...).");
        }
        return key.apply(event);
    }
}

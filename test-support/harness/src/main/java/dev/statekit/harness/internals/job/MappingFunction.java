package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.code.UserCode;
import dev.statekit.harness.internals.value.Fields;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.State;
import org.apache.spark.streaming.StateImpl;
import org.apache.spark.streaming.StateSpec;
import org.apache.spark.streaming.StateSpecImpl;
import org.apache.spark.streaming.Time;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * The function and timeout inside a {@code StateSpec}, called through Spark's own {@code State}, so that what a
 * function may not do is refused by Spark's checks.
 */
public final class MappingFunction<K, V, S> {
    private final StateSpecImpl<K, V, S, ?> spec;
    private final UserCode<Serializable> function;

    /** {@code state} is null when the key has none afterwards. */
    public record Result<S>(@Nullable Object row, @Nullable S state) {}

    public MappingFunction(StateSpec<K, V, S, ?> spec) {
        this.spec = (StateSpecImpl<K, V, S, ?>) spec;
        this.function = new UserCode<>((Serializable) this.spec.getFunction());
        if (this.spec.getInitialStateRDD().isDefined()) {
            throw new IllegalArgumentException(
                    "The in-memory engine cannot read an RDD. Give the initial state to the job's startingFrom(...).");
        }
    }

    /** Spark wraps a Java function in one of its own. */
    public List<Class<?>> code() {
        Object wrapper = spec.getFunction();
        return Stream.concat(
                        Stream.of(wrapper),
                        Fields.of(wrapper.getClass()).stream().map(field -> Fields.read(field, wrapper)))
                .filter(Objects::nonNull)
                .<Class<?>>map(Object::getClass)
                .filter(type -> !type.getName().startsWith("org.apache.spark."))
                .toList();
    }

    public Optional<Duration> timeout() {
        return scala.jdk.javaapi.OptionConverters.toJava(spec.getTimeoutInterval())
                .map(timeout -> Duration.ofMillis(timeout.milliseconds()));
    }

    /** A copy, since a spec's setters change it. */
    public StateSpec<K, V, S, ?> spec(@Nullable JavaPairRDD<K, S> initial) {
        StateSpec<K, V, S, ?> copy = new StateSpecImpl<>(fresh().function)
                .partitioner(
                        spec.getPartitioner().isDefined()
                                ? spec.getPartitioner().get()
                                : new HashPartitioner(1));
        timeout().ifPresent(timeout -> copy.timeout(Durations.milliseconds(timeout.toMillis())));
        return initial == null ? copy : copy.initialState(initial);
    }

    @SuppressWarnings("unchecked") // A copy of the spec's own function.
    public Task<K, V, S> fresh() {
        return new Task<>((scala.Function4<Time, K, Option<V>, State<S>, Option<Object>>) function.fresh());
    }

    /** The function as one task holds it. */
    public static final class Task<K, V, S> {
        private final scala.Function4<Time, K, Option<V>, State<S>, Option<Object>> function;
        private final StateImpl<S> state = new StateImpl<>();

        private Task(scala.Function4<Time, K, Option<V>, State<S>, Option<Object>> function) {
            this.function = function;
        }

        public Result<S> onValue(long time, K key, V value, @Nullable S old) {
            state.wrap(Option.apply(old));
            Object row = call(time, key, new scala.Some<>(value));
            return new Result<>(row, state.exists() ? state.get() : null);
        }

        public Result<S> onTimeout(long time, K key, S old) {
            state.wrapTimingOutState(old);
            return new Result<>(call(time, key, Option.empty()), null);
        }

        private @Nullable Object call(long time, K key, Option<V> value) {
            Option<Object> row = function.apply(new Time(time), key, value, state);
            return row.isDefined() ? row.get() : null;
        }
    }
}

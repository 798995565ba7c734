package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.code.UserCode;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaMapWithStateDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The stateful step of a DStream job, with the function that turns each event into a key and a value. */
public sealed interface DStreamOperator<K, I, V, S> {
    UserCode<PairFunction<I, K, V>> pair();

    /** The classes of the state function. */
    List<Class<?>> code();

    /** Spark saves state once in this many batches, and works out the rest again after a restart. */
    int batchesPerCheckpoint(Duration interval);

    JavaDStream<?> apply(JavaDStream<I> events, @Nullable JavaPairRDD<K, S> initial);

    default Tuple2<K, V> pairOf(I event) {
        try {
            return pair().fresh().call(event);
        } catch (Exception e) {
            throw ExceptionUtils.asRuntimeException(e);
        }
    }

    /** Its rows are every key with its state. */
    record UpdateStateByKey<K, I, V, S>(
            UserCode<PairFunction<I, K, V>> pair,
            UserCode<Function2<List<V>, org.apache.spark.api.java.Optional<S>, org.apache.spark.api.java.Optional<S>>>
                    update)
            implements DStreamOperator<K, I, V, S> {
        @Override
        public List<Class<?>> code() {
            return List.of(update.type());
        }

        /** The fewest batches that span ten seconds. */
        @Override
        public int batchesPerCheckpoint(Duration interval) {
            return (int) Math.ceil(10_000.0 / interval.toMillis());
        }

        @Override
        public JavaDStream<?> apply(JavaDStream<I> events, @Nullable JavaPairRDD<K, S> initial) {
            JavaPairDStream<K, V> pairs = events.mapToPair(pair.fresh());
            HashPartitioner one = new HashPartitioner(1);
            return (initial == null
                            ? pairs.updateStateByKey(update.fresh(), one)
                            : pairs.updateStateByKey(update.fresh(), one, initial))
                    .toJavaDStream();
        }
    }

    /** Its rows are what the function returns or, with {@code snapshots}, every key with its state. */
    record MapWithState<K, I, V, S>(
            UserCode<PairFunction<I, K, V>> pair, MappingFunction<K, V, S> function, boolean snapshots)
            implements DStreamOperator<K, I, V, S> {
        @Override
        public List<Class<?>> code() {
            return function.code();
        }

        @Override
        public int batchesPerCheckpoint(Duration interval) {
            return 10;
        }

        @Override
        public JavaDStream<?> apply(JavaDStream<I> events, @Nullable JavaPairRDD<K, S> initial) {
            JavaMapWithStateDStream<K, V, S, ?> mapped =
                    events.mapToPair(pair.fresh()).mapWithState(function.spec(initial));
            return snapshots ? mapped.stateSnapshots().toJavaDStream() : mapped;
        }
    }
}

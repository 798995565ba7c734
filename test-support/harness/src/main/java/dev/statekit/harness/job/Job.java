package dev.statekit.harness.job;

import dev.statekit.harness.internals.code.UserCode;
import dev.statekit.harness.internals.job.DStreamDefinition;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.job.Operator;
import dev.statekit.harness.internals.job.QueryDefinition;
import dev.statekit.harness.internals.job.StructuredDefinition;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.MapGroupsWithStateFunction;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.streaming.StatefulProcessor;
import org.apache.spark.sql.streaming.StatefulProcessorWithInitialState;
import org.apache.spark.streaming.StateSpec;
import scala.Tuple2;

/**
 * Stateful code under test, with what an engine must know to run it. Jobs are immutable.
 *
 * <pre>{@code
 * var job = Job.flatMapGroups(new OrderChains()).keyedBy(Event::getKey).eventTime("at", ofSeconds(10));
 * }</pre>
 */
public sealed interface Job<I, O> permits QueryJob, StructuredJob, DStreamJob {

    /** Any Structured Streaming query on one input. */
    static <I, O> QueryJob<I, O> query(Encoder<I> input, Function<Dataset<I>, Dataset<O>> query) {
        return new QueryJob<>(new QueryDefinition<>(
                List.of(input), streams -> query.apply(streams.get(0).as(input))));
    }

    /** A query on two inputs. A scenario's events go to the input of their type. */
    static <A, B, O> QueryJob<Object, O> query(
            Encoder<A> first, Encoder<B> second, BiFunction<Dataset<A>, Dataset<B>, Dataset<O>> query) {
        return query(
                List.of(first, second),
                streams -> query.apply(streams.get(0).as(first), streams.get(1).as(second)));
    }

    /** A query on any number of inputs, which it is given in the same order. */
    static <O> QueryJob<Object, O> query(List<Encoder<?>> inputs, Function<List<Dataset<?>>, Dataset<O>> query) {
        return new QueryJob<>(new QueryDefinition<>(inputs, query));
    }

    static <K, I, S, O> StructuredJob<K, I, S, O> flatMapGroups(FlatMapGroupsWithStateFunction<K, I, S, O> function) {
        return new StructuredJob<>(new StructuredDefinition<>(new Operator.FlatMapGroups<>(new UserCode<>(function))));
    }

    static <K, I, S, O> StructuredJob<K, I, S, O> mapGroups(MapGroupsWithStateFunction<K, I, S, O> function) {
        return new StructuredJob<>(new StructuredDefinition<>(new Operator.MapGroups<>(new UserCode<>(function))));
    }

    /** {@code transformWithState}. Real Spark runs it on RocksDB. */
    static <K, I, O> StructuredJob<K, I, Void, O> transform(StatefulProcessor<K, I, O> processor) {
        return new StructuredJob<>(new StructuredDefinition<>(new Operator.Transform<>(new UserCode<>(processor))));
    }

    /** {@code transformWithState} with initial state, which {@code startingFrom} supplies. */
    static <K, I, S, O> StructuredJob<K, I, S, O> transform(StatefulProcessorWithInitialState<K, I, O, S> processor) {
        return new StructuredJob<>(new StructuredDefinition<>(new Operator.Transform<>(new UserCode<>(processor))));
    }

    /** A DStream job whose rows are every key with its state, in every batch. */
    static <K, I, V, S> DStreamJob<K, I, S, Tuple2<K, S>> updateStateByKey(
            PairFunction<I, K, V> pair,
            Function2<List<V>, org.apache.spark.api.java.Optional<S>, org.apache.spark.api.java.Optional<S>> update) {
        return new DStreamJob<>(DStreamDefinition.updating(pair, update));
    }

    /** A DStream job whose rows are what the spec's function returns. */
    static <K, I, V, S, O> DStreamJob<K, I, S, O> mapWithState(PairFunction<I, K, V> pair, StateSpec<K, V, S, O> spec) {
        return new DStreamJob<>(DStreamDefinition.mapping(pair, spec, false));
    }

    /** As {@link #mapWithState}, but the rows are every key with its state, in every batch. */
    static <K, I, V, S> DStreamJob<K, I, S, Tuple2<K, S>> stateSnapshots(
            PairFunction<I, K, V> pair, StateSpec<K, V, S, ?> spec) {
        return new DStreamJob<>(DStreamDefinition.mapping(pair, spec, true));
    }

    /** A DStream job for real Spark alone, which is whatever its {@code wiredAs} or {@code launchedBy} builds. */
    static <K, I, O> DStreamJob<K, I, Object, O> dstream() {
        return new DStreamJob<>(DStreamDefinition.wiringOnly());
    }

    /**
     * For the harness itself.
     *
     * @hidden
     */
    Definition<I, O> definition();
}

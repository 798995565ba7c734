package dev.statekit.harness.job;

import java.util.Collections;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapGroupsWithStateFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.apache.spark.sql.streaming.OutputMode;
import org.jspecify.annotations.Nullable;

/**
 * The stateful operator of a Structured Streaming job. Engines use it; tests get one through {@link Job}.
 *
 * <pre>{@code
 * Operator<K, I, S, O> operator = Job.flatMapGroups(function).operator();
 * }</pre>
 */
public sealed interface Operator<K, I, S, O> {

    UserCode<?> code();

    /** The interface whose type arguments are the key, input, state and output types. */
    Class<?> api();

    /** Applies the operator as a user's own wiring would. */
    Dataset<O> apply(
            StructuredJob<K, I, S, O> job,
            KeyValueGroupedDataset<K, I> groups,
            @Nullable KeyValueGroupedDataset<K, S> initial);

    /** An operator that calls one function with a {@code GroupState}. */
    sealed interface Groups<K, I, S, O> extends Operator<K, I, S, O> {
        /** The function as a new task would get it. */
        FlatMapGroupsWithStateFunction<K, I, S, O> fresh();
    }

    /** {@code flatMapGroupsWithState}. */
    record FlatMapGroups<K, I, S, O>(UserCode<FlatMapGroupsWithStateFunction<K, I, S, O>> code)
            implements Groups<K, I, S, O> {
        @Override
        public Class<?> api() {
            return FlatMapGroupsWithStateFunction.class;
        }

        @Override
        public FlatMapGroupsWithStateFunction<K, I, S, O> fresh() {
            return code.fresh();
        }

        @Override
        public Dataset<O> apply(
                StructuredJob<K, I, S, O> job,
                KeyValueGroupedDataset<K, I> groups,
                @Nullable KeyValueGroupedDataset<K, S> initial) {
            var state = job.state().encoder();
            var output = job.output().encoder();
            var timeouts = job.timeouts().forGroups();
            return initial == null
                    ? groups.flatMapGroupsWithState(fresh(), OutputMode.Append(), state, output, timeouts)
                    : groups.flatMapGroupsWithState(fresh(), OutputMode.Append(), state, output, timeouts, initial);
        }
    }

    /** {@code mapGroupsWithState}. */
    record MapGroups<K, I, S, O>(UserCode<MapGroupsWithStateFunction<K, I, S, O>> code) implements Groups<K, I, S, O> {
        @Override
        public Class<?> api() {
            return MapGroupsWithStateFunction.class;
        }

        @Override
        public FlatMapGroupsWithStateFunction<K, I, S, O> fresh() {
            MapGroupsWithStateFunction<K, I, S, O> function = code.fresh();
            return (key, events, state) ->
                    Collections.singleton(function.call(key, events, state)).iterator();
        }

        @Override
        public Dataset<O> apply(
                StructuredJob<K, I, S, O> job,
                KeyValueGroupedDataset<K, I> groups,
                @Nullable KeyValueGroupedDataset<K, S> initial) {
            var state = job.state().encoder();
            var output = job.output().encoder();
            var timeouts = job.timeouts().forGroups();
            return initial == null
                    ? groups.mapGroupsWithState(code.fresh(), state, output, timeouts)
                    : groups.mapGroupsWithState(code.fresh(), state, output, timeouts, initial);
        }
    }
}

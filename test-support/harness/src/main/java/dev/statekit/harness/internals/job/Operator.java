package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.code.UserCode;
import java.lang.reflect.TypeVariable;
import java.util.Collections;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapGroupsWithStateFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.apache.spark.sql.streaming.StatefulProcessor;
import org.apache.spark.sql.streaming.StatefulProcessorWithInitialState;
import org.jspecify.annotations.Nullable;

/** The state function of a Structured Streaming job. */
public sealed interface Operator<K, I, S, O> {

    UserCode<?> code();

    /** Spark runs {@code mapGroupsWithState} as {@code flatMapGroupsWithState}. */
    default String name() {
        return this instanceof Transform ? "transformWithState" : "flatMapGroupsWithState";
    }

    /** The type variable, of the interface that the code implements, for K, I, S or O, counted from 0. */
    TypeVariable<?> typeVariable(int position);

    /** Applies the operator as a user's own wiring would. */
    Dataset<O> apply(
            StructuredDefinition<K, I, S, O> job,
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
        public TypeVariable<?> typeVariable(int position) {
            return FlatMapGroupsWithStateFunction.class.getTypeParameters()[position];
        }

        @Override
        public FlatMapGroupsWithStateFunction<K, I, S, O> fresh() {
            return code.fresh();
        }

        @Override
        public Dataset<O> apply(
                StructuredDefinition<K, I, S, O> job,
                KeyValueGroupedDataset<K, I> groups,
                @Nullable KeyValueGroupedDataset<K, S> initial) {
            var state = job.state().encoder();
            var output = job.output().encoder();
            var timeouts = job.timeouts();
            return initial == null
                    ? groups.flatMapGroupsWithState(fresh(), job.functionMode(), state, output, timeouts)
                    : groups.flatMapGroupsWithState(fresh(), job.functionMode(), state, output, timeouts, initial);
        }
    }

    /** {@code mapGroupsWithState}. */
    record MapGroups<K, I, S, O>(UserCode<MapGroupsWithStateFunction<K, I, S, O>> code) implements Groups<K, I, S, O> {
        @Override
        public TypeVariable<?> typeVariable(int position) {
            return MapGroupsWithStateFunction.class.getTypeParameters()[position];
        }

        @Override
        public FlatMapGroupsWithStateFunction<K, I, S, O> fresh() {
            MapGroupsWithStateFunction<K, I, S, O> function = code.fresh();
            return (key, events, state) ->
                    Collections.singleton(function.call(key, events, state)).iterator();
        }

        @Override
        public Dataset<O> apply(
                StructuredDefinition<K, I, S, O> job,
                KeyValueGroupedDataset<K, I> groups,
                @Nullable KeyValueGroupedDataset<K, S> initial) {
            var state = job.state().encoder();
            var output = job.output().encoder();
            var timeouts = job.timeouts();
            return initial == null
                    ? groups.mapGroupsWithState(code.fresh(), state, output, timeouts)
                    : groups.mapGroupsWithState(code.fresh(), state, output, timeouts, initial);
        }
    }

    /** {@code transformWithState}. Here S is the type of the initial state. */
    record Transform<K, I, S, O>(UserCode<StatefulProcessor<K, I, O>> code) implements Operator<K, I, S, O> {
        @Override
        public TypeVariable<?> typeVariable(int position) {
            return position == 2
                    ? StatefulProcessorWithInitialState.class.getTypeParameters()[3]
                    : StatefulProcessor.class.getTypeParameters()[Math.min(position, 2)];
        }

        @Override
        public Dataset<O> apply(
                StructuredDefinition<K, I, S, O> job,
                KeyValueGroupedDataset<K, I> groups,
                @Nullable KeyValueGroupedDataset<K, S> initial) {
            var output = job.output().encoder();
            var time = job.timeMode;
            return initial == null
                    ? groups.transformWithState(code.fresh(), time, job.functionMode(), output)
                    : groups.transformWithState(
                            withInitialState(code.fresh()),
                            time,
                            job.functionMode(),
                            initial,
                            output,
                            job.state().encoder());
        }

        @SuppressWarnings("unchecked") // Job.transform took S from this very type.
        public StatefulProcessorWithInitialState<K, I, O, S> withInitialState(StatefulProcessor<K, I, O> processor) {
            return (StatefulProcessorWithInitialState<K, I, O, S>) processor;
        }
    }
}

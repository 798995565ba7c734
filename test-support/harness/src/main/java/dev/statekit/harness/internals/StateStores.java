package dev.statekit.harness.internals;

import dev.statekit.harness.scenario.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import org.apache.spark.sql.execution.streaming.operators.stateful.flatmapgroupswithstate.FlatMapGroupsWithStateExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.TransformWithStateExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.TransformWithStateVariableInfo;
import org.apache.spark.sql.execution.streaming.operators.stateful.transformwithstate.timers.TimerStateUtils;
import org.apache.spark.sql.execution.streaming.runtime.IncrementalExecution;
import org.apache.spark.sql.execution.streaming.state.ReadStateStore;
import org.apache.spark.sql.execution.streaming.state.StateStore$;
import org.apache.spark.sql.execution.streaming.state.StateStoreColFamilySchema;
import org.apache.spark.sql.execution.streaming.state.StateStoreIterator;
import org.apache.spark.sql.execution.streaming.state.StateStoreProvider;
import org.apache.spark.sql.execution.streaming.state.StateStoreProviderId;
import org.apache.spark.sql.execution.streaming.state.UnsafeRowPair;
import org.apache.spark.sql.types.DataType;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Reads the state stores that local mode keeps in this JVM. Spark's state data source would cost a query for every
 * batch.
 */
final class StateStores {
    private static final StateStore$ STORES = StateStore$.MODULE$;

    private StateStores() {}

    static Map<Object, Integer> read(IncrementalExecution execution, Codec<?> keys) {
        Map<Object, Integer> sizes = new HashMap<>();
        read(execution.executedPlan(), keys, sizes);
        return sizes;
    }

    private static void read(SparkPlan node, Codec<?> keys, Map<Object, Integer> sizes) {
        BiConsumer<InternalRow, Integer> add =
                (key, size) -> sizes.merge(Values.identity(keys.rows().decode(key)), size, Integer::sum);
        if (node instanceof FlatMapGroupsWithStateExec groups) {
            DataType type = groups.stateManager().stateSchema().fields()[0].dataType();
            forEachStore(
                    groups,
                    store -> drain(
                            store.iterator(STORES.DEFAULT_COL_FAMILY_NAME()),
                            pair -> add.accept(pair.key(), RowCodec.size(pair.value(), 0, type))));
        } else if (node instanceof TransformWithStateExec transform) {
            var schemas = transform.getColFamilySchemas(false);
            var variables = CollectionConverters.asJava(transform.getStateVariableInfos())
                    .values();
            int keyWidth = keys.encoder().schema().length();
            forEachStore(
                    transform,
                    store -> variables.forEach(variable ->
                            readVariable(store, variable, schemas.apply(variable.stateName()), keyWidth, add)));
        } else {
            CollectionConverters.asJava(node.children()).forEach(child -> read(child, keys, sizes));
        }
    }

    /** The keys of maps and timers are pairs: the grouping key, then the entry's own key or the timer's time. */
    private static void readVariable(
            ReadStateStore store,
            TransformWithStateVariableInfo variable,
            StateStoreColFamilySchema schema,
            int keyWidth,
            BiConsumer<InternalRow, Integer> add) {
        String name = variable.stateName();
        String kind = variable.stateVariableType().toString();
        int expiry = variable.ttlEnabled() ? Shape.FIXED_SIZE : 0;
        if (kind.equals("TimerState") && TimerStateUtils.isTimerSecondaryIndexCF(name)) {
            return;
        }
        drain(kind.equals("ListState") ? store.iteratorWithMultiValues(name) : store.iterator(name), pair -> {
            int value = kind.equals("TimerState") ? 0 : RowCodec.size(pair.value(), schema.valueSchema()) - expiry;
            if (kind.equals("MapState") || kind.equals("TimerState")) {
                int ownKey = RowCodec.size(
                        pair.key(), 1, schema.keySchema().fields()[1].dataType());
                add.accept(pair.key().getStruct(0, keyWidth), ownKey + value);
            } else {
                add.accept(pair.key(), value);
            }
        });
    }

    private static void drain(StateStoreIterator<UnsafeRowPair> pairs, Consumer<UnsafeRowPair> each) {
        try (pairs) {
            while (pairs.hasNext()) {
                each.accept(pairs.next());
            }
        }
    }

    private static void forEachStore(StatefulOperator operator, Consumer<ReadStateStore> each) {
        var info = operator.stateInfo().get();
        loaded(info.queryRunId()).forEach((id, provider) -> {
            if (id.storeId().operatorId() == info.operatorId()) {
                ReadStateStore store = provider.getReadStore(info.storeVersion() + 1, Option.empty());
                try {
                    each.accept(store);
                } finally {
                    store.release();
                }
            }
        });
    }

    /** Left alone, a stopped run's stores would stay in memory until Spark's next round of maintenance. */
    static void unload(UUID run) {
        loaded(run).keySet().forEach(id -> STORES.removeFromLoadedProvidersAndClose(id, Option.empty()));
    }

    @SuppressWarnings("unchecked") // The field's declared type.
    private static Map<StateStoreProviderId, StateStoreProvider> loaded(UUID run) {
        var all = (scala.collection.Map<StateStoreProviderId, StateStoreProvider>) Objects.requireNonNull(
                Values.read(FieldUtils.getDeclaredField(StateStore$.class, "loadedProviders", true), STORES));
        Map<StateStoreProviderId, StateStoreProvider> providers;
        synchronized (all) {
            providers = new HashMap<>(CollectionConverters.asJava(all));
        }
        providers.keySet().removeIf(id -> !id.queryRunId().equals(run));
        return providers;
    }
}

package dev.statekit.harness.internals;

import dev.statekit.harness.scenario.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import org.apache.spark.sql.execution.streaming.operators.stateful.flatmapgroupswithstate.FlatMapGroupsWithStateExec;
import org.apache.spark.sql.execution.streaming.runtime.IncrementalExecution;
import org.apache.spark.sql.execution.streaming.state.ReadStateStore;
import org.apache.spark.sql.execution.streaming.state.StateStore$;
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
        if (node instanceof FlatMapGroupsWithStateExec groups) {
            DataType stateType = groups.stateManager().stateSchema().fields()[0].dataType();
            for (ReadStateStore store : open(groups)) {
                try (var pairs = store.iterator(STORES.DEFAULT_COL_FAMILY_NAME())) {
                    while (pairs.hasNext()) {
                        UnsafeRowPair pair = pairs.next();
                        sizes.put(
                                Values.identity(keys.rows().decode(pair.key())),
                                RowCodec.size(pair.value(), 0, stateType));
                    }
                } finally {
                    store.release();
                }
            }
        } else {
            CollectionConverters.asJava(node.children()).forEach(child -> read(child, keys, sizes));
        }
    }

    private static List<ReadStateStore> open(StatefulOperator operator) {
        var info = operator.stateInfo().get();
        return loaded(info.queryRunId()).entrySet().stream()
                .filter(entry -> entry.getKey().storeId().operatorId() == info.operatorId())
                .map(entry -> entry.getValue().getReadStore(info.storeVersion() + 1, Option.empty()))
                .toList();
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

package dev.statekit.harness.internals.spark;

import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Fields;
import java.io.Reader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import org.apache.spark.sql.execution.streaming.state.ReadStateStore;
import org.apache.spark.sql.execution.streaming.state.StateStore$;
import org.apache.spark.sql.execution.streaming.state.StateStoreProvider;
import org.apache.spark.sql.execution.streaming.state.StateStoreProviderId;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** The state stores that local mode keeps in this JVM. Spark's state data source would cost a query for every batch. */
public final class LoadedStores implements Stores {
    private static final StateStore$ STORES = StateStore$.MODULE$;

    @Override
    public void forEach(StatefulOperator operator, Reader reader) {
        var info = operator.stateInfo().get();
        loaded(info.queryRunId()).forEach((id, provider) -> {
            if (id.storeId().operatorId() == info.operatorId()) {
                ReadStateStore store = provider.getReadStore(info.storeVersion() + 1, Option.empty());
                try {
                    reader.read(store, schema(provider, "keySchema"), schema(provider, "valueSchema"));
                } finally {
                    store.release();
                }
            }
        });
    }

    /** A provider's {@code keySchema} or {@code valueSchema}, which none of them makes public. */
    private static StructType schema(StateStoreProvider provider, String name) {
        return Fields.of(provider.getClass()).stream()
                .filter(field -> field.getName().endsWith(name))
                .map(field -> (StructType) Objects.requireNonNull(Fields.read(field, provider)))
                .findFirst()
                .orElseThrow(() -> new Refusal("The harness cannot read the state of "
                        + provider.getClass().getName()));
    }

    /** Left alone, a stopped run's stores would stay in memory until Spark's next round of maintenance. */
    public static void unload(UUID run) {
        loaded(run).keySet().forEach(id -> STORES.removeFromLoadedProvidersAndClose(id, Option.empty()));
    }

    @SuppressWarnings("unchecked") // The field's declared type.
    private static Map<StateStoreProviderId, StateStoreProvider> loaded(UUID run) {
        var all = (scala.collection.Map<StateStoreProviderId, StateStoreProvider>) Objects.requireNonNull(
                Fields.read(FieldUtils.getDeclaredField(StateStore$.class, "loadedProviders", true), STORES));
        Map<StateStoreProviderId, StateStoreProvider> providers;
        synchronized (all) {
            providers = new HashMap<>(CollectionConverters.asJava(all));
        }
        providers.keySet().removeIf(id -> !id.queryRunId().equals(run));
        return providers;
    }
}

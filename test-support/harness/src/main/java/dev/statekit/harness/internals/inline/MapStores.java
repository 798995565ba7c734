package dev.statekit.harness.internals.inline;

import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.execution.streaming.state.KeyStateEncoderSpec;
import org.apache.spark.sql.execution.streaming.state.StateSchemaProvider;
import org.apache.spark.sql.execution.streaming.state.StateStore;
import org.apache.spark.sql.execution.streaming.state.StateStoreConf;
import org.apache.spark.sql.execution.streaming.state.StateStoreId;
import org.apache.spark.sql.execution.streaming.state.StateStoreProvider;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The state store provider of the in-memory engine. Spark makes it by name, so it finds its state through the thread. */
public final class MapStores implements StateStoreProvider {
    static final ThreadLocal<@Nullable Holdings> CURRENT = new ThreadLocal<>();

    private @Nullable StateStoreId id;
    private Family.@Nullable Layout layout;

    /** For Spark. */
    public MapStores() {}

    @Override
    public void init(
            StateStoreId storeId,
            StructType keys,
            StructType values,
            KeyStateEncoderSpec spec,
            boolean families,
            StateStoreConf conf,
            Configuration hadoop,
            boolean lists,
            Option<StateSchemaProvider> schemas) {
        id = storeId;
        layout = new Family.Layout(keys, values, spec);
    }

    @Override
    public StateStoreId stateStoreId() {
        return Objects.requireNonNull(id);
    }

    @Override
    public StateStore getStore(long version, Option<String> uniqueId, boolean snapshot, boolean empty) {
        return Objects.requireNonNull(CURRENT.get()).open(stateStoreId(), Objects.requireNonNull(layout));
    }

    @Override
    public void close() {}
}

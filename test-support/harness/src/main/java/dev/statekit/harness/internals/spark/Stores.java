package dev.statekit.harness.internals.spark;

import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import org.apache.spark.sql.execution.streaming.state.ReadStateStore;
import org.apache.spark.sql.types.StructType;

/** An engine's state stores, as one batch left them. */
public interface Stores {
    String ONLY_FAMILY = "default";

    interface Reader {
        void read(ReadStateStore store, StructType keys, StructType values);
    }

    void forEach(StatefulOperator operator, Reader reader);
}

package dev.statekit.harness.internals.inline;

import dev.statekit.harness.internals.spark.Stores;
import java.io.Reader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import org.apache.spark.sql.execution.streaming.state.StateStoreId;

/** All the state stores of one run after one batch. The next batch works on a copy, so a replay can go back. */
final class Holdings implements Stores {
    /** By operator, then by store, then by column family. */
    private final Map<Long, Map<String, Map<String, Family>>> operators = new HashMap<>();

    Holdings copy() {
        Holdings copy = new Holdings();
        operators.forEach((operator, stores) -> stores.forEach((name, families) ->
                families.forEach((family, rows) -> copy.families(operator, name).put(family, rows.copy()))));
        return copy;
    }

    MapStore open(StateStoreId id, Family.Layout layout) {
        Map<String, Family> families = families(id.operatorId(), id.storeName());
        families.computeIfAbsent(ONLY_FAMILY, unused -> new Family(layout));
        return new MapStore(id, families);
    }

    @Override
    public void forEach(StatefulOperator operator, Reader reader) {
        long id = operator.stateInfo().get().operatorId();
        operators.getOrDefault(id, Map.of()).forEach((name, families) -> {
            Family.Layout layout = Objects.requireNonNull(families.get(ONLY_FAMILY)).layout;
            reader.read(new MapStore(new StateStoreId("", id, 0, name), families), layout.keys(), layout.values());
        });
    }

    private Map<String, Family> families(long operator, String store) {
        return operators
                .computeIfAbsent(operator, unused -> new TreeMap<>())
                .computeIfAbsent(store, unused -> new HashMap<>());
    }
}

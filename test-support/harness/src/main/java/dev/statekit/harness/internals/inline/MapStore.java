package dev.statekit.harness.internals.inline;

import dev.statekit.harness.internals.spark.Stores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.streaming.state.KeyStateEncoderSpec;
import org.apache.spark.sql.execution.streaming.state.StateStore;
import org.apache.spark.sql.execution.streaming.state.StateStoreCheckpointInfo;
import org.apache.spark.sql.execution.streaming.state.StateStoreId;
import org.apache.spark.sql.execution.streaming.state.StateStoreIterator;
import org.apache.spark.sql.execution.streaming.state.StateStoreMetrics;
import org.apache.spark.sql.execution.streaming.state.UnsafeRowPair;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Map$;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** A state store on maps. A scan sees the keys as they were when it began, as RocksDB's does. */
final class MapStore implements StateStore {
    private final StateStoreId id;
    private final Map<String, Family> families;
    private boolean committed;

    MapStore(StateStoreId id, Map<String, Family> families) {
        this.id = id;
        this.families = families;
    }

    @Override
    public void createColFamilyIfAbsent(
            String name,
            StructType keys,
            StructType values,
            KeyStateEncoderSpec spec,
            boolean lists,
            boolean internal) {
        if (!internal
                && (name.isBlank()
                        || name.startsWith("$")
                        || name.equals(Stores.ONLY_FAMILY)
                        || !name.strip().equals(name))) {
            throw new IllegalArgumentException("A state variable cannot be named \"" + name + "\".");
        }
        families.computeIfAbsent(name, unused -> new Family(new Family.Layout(keys, values, spec)));
    }

    @Override
    public boolean removeColFamilyIfExists(String name) {
        return families.remove(name) != null;
    }

    @Override
    public scala.collection.immutable.Set<String> allColumnFamilyNames() {
        return CollectionConverters.asScala(families.keySet()).toSet();
    }

    /** A copy, since a join marks the row that it reads. */
    @Override
    public @Nullable UnsafeRow get(UnsafeRow key, String family) {
        List<UnsafeRow> values = family(family).get(key);
        return values.isEmpty() ? null : values.get(0).copy();
    }

    @Override
    public Iterator<UnsafeRow> multiGet(UnsafeRow[] keys, String family) {
        return CollectionConverters.asScala(
                Arrays.stream(keys).map(key -> get(key, family)).iterator());
    }

    @Override
    public Iterator<UnsafeRow> valuesIterator(UnsafeRow key, String family) {
        return CollectionConverters.asScala(family(family).get(key).iterator());
    }

    @Override
    public void put(UnsafeRow key, UnsafeRow value, String family) {
        family(family).put(key, List.of(), value);
    }

    @Override
    public void putList(UnsafeRow key, UnsafeRow[] values, String family) {
        family(family).put(key, List.of(), values);
    }

    @Override
    public void merge(UnsafeRow key, UnsafeRow value, String family) {
        family(family).put(key, family(family).get(key), value);
    }

    @Override
    public void mergeList(UnsafeRow key, UnsafeRow[] values, String family) {
        family(family).put(key, family(family).get(key), values);
    }

    @Override
    public void remove(UnsafeRow key, String family) {
        family(family).remove(key);
    }

    @Override
    public StateStoreIterator<UnsafeRowPair> iterator(String family) {
        return pairs(family, family(family).keys());
    }

    @Override
    public StateStoreIterator<UnsafeRowPair> iteratorWithMultiValues(String family) {
        return iterator(family);
    }

    @Override
    public StateStoreIterator<UnsafeRowPair> prefixScan(UnsafeRow prefix, String family) {
        return pairs(family, family(family).keysWith(prefix));
    }

    @Override
    public StateStoreIterator<UnsafeRowPair> prefixScanWithMultiValues(UnsafeRow prefix, String family) {
        return prefixScan(prefix, family);
    }

    @Override
    public StateStoreIterator<UnsafeRowPair> rangeScan(
            Option<UnsafeRow> from, Option<UnsafeRow> before, String family) {
        return pairs(family, family(family).keysBetween(from, before));
    }

    private StateStoreIterator<UnsafeRowPair> pairs(String name, List<UnsafeRow> keys) {
        Family family = family(name);
        List<UnsafeRowPair> pairs = new ArrayList<>(keys.size());
        for (UnsafeRow key : keys) {
            family.get(key).forEach(value -> pairs.add(new UnsafeRowPair(key, value.copy())));
        }
        return new StateStoreIterator<>(CollectionConverters.asScala(pairs.iterator()), () -> BoxedUnit.UNIT);
    }

    private Family family(String name) {
        return Objects.requireNonNull(families.get(name), name);
    }

    @Override
    public StateStoreId id() {
        return id;
    }

    @Override
    public long version() {
        return 0;
    }

    @Override
    public long commit() {
        committed = true;
        return 1;
    }

    @Override
    public boolean hasCommitted() {
        return committed;
    }

    @Override
    public void abort() {}

    @Override
    public void release() {}

    @Override
    public StateStoreMetrics metrics() {
        return new StateStoreMetrics(family(Stores.ONLY_FAMILY).size(), 0, Map$.MODULE$.empty(), Map$.MODULE$.empty());
    }

    @Override
    public StateStoreCheckpointInfo getStateStoreCheckpointInfo() {
        return new StateStoreCheckpointInfo(0, 1, Option.empty(), Option.empty());
    }
}

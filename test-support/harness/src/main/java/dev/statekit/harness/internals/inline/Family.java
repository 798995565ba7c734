package dev.statekit.harness.internals.inline;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.streaming.state.KeyStateEncoderSpec;
import org.apache.spark.sql.execution.streaming.state.PrefixKeyScanStateEncoderSpec;
import org.apache.spark.sql.execution.streaming.state.RangeKeyScanStateEncoderSpec;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** One column family of a state store. Each key has a list of values, which is replaced and never changed. */
final class Family {
    final Layout layout;
    private final Map<UnsafeRow, List<UnsafeRow>> rows;

    /** The keys by their first columns. It is made at the first scan of a batch. */
    private @Nullable Map<Object, Set<UnsafeRow>> byPrefix;

    record Layout(StructType keys, StructType values, KeyStateEncoderSpec spec) {}

    Family(Layout layout) {
        this(layout, new HashMap<>());
    }

    private Family(Layout layout, Map<UnsafeRow, List<UnsafeRow>> rows) {
        this.layout = layout;
        this.rows = rows;
    }

    Family copy() {
        return new Family(layout, new HashMap<>(rows));
    }

    int size() {
        return rows.size();
    }

    List<UnsafeRow> get(UnsafeRow key) {
        return rows.getOrDefault(key, List.of());
    }

    void put(UnsafeRow key, List<UnsafeRow> kept, UnsafeRow... added) {
        List<UnsafeRow> values = new ArrayList<>(kept.size() + added.length);
        values.addAll(kept);
        for (UnsafeRow value : added) {
            values.add(value.copy());
        }
        UnsafeRow own = key.copy();
        if (rows.put(own, values) == null && byPrefix != null) {
            index(own, byPrefix);
        }
    }

    void remove(UnsafeRow key) {
        rows.remove(key);
    }

    /** In no order, but for keys that are to be scanned by range. */
    List<UnsafeRow> keys() {
        List<UnsafeRow> keys = new ArrayList<>(rows.keySet());
        if (layout.spec instanceof RangeKeyScanStateEncoderSpec) {
            keys.sort(order());
        }
        return keys;
    }

    List<UnsafeRow> keysBetween(Option<UnsafeRow> from, Option<UnsafeRow> before) {
        Comparator<UnsafeRow> order = order();
        return keys().stream()
                .filter(key -> from.isEmpty() || order.compare(key, from.get()) >= 0)
                .filter(key -> before.isEmpty() || order.compare(key, before.get()) < 0)
                .toList();
    }

    List<UnsafeRow> keysWith(UnsafeRow prefix) {
        if (byPrefix == null) {
            Map<Object, Set<UnsafeRow>> index = new HashMap<>();
            rows.keySet().forEach(key -> index(key, index));
            byPrefix = index;
        }
        return List.copyOf(byPrefix.getOrDefault(prefixOf(prefix), Set.of()));
    }

    private void index(UnsafeRow key, Map<Object, Set<UnsafeRow>> index) {
        index.computeIfAbsent(prefixOf(key), unused -> new HashSet<>()).add(key);
    }

    private Object prefixOf(UnsafeRow key) {
        List<@Nullable Object> columns = new ArrayList<>();
        for (int i = 0; i < ((PrefixKeyScanStateEncoderSpec) layout.spec).numColsPrefixKey(); i++) {
            Object column = key.get(i, layout.keys.fields()[i].dataType());
            columns.add(column instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : column);
        }
        return columns;
    }

    /** Timers and expiries, whose keys begin with a time, are all that Spark scans by range. */
    private Comparator<UnsafeRow> order() {
        int time = (Integer)
                ((RangeKeyScanStateEncoderSpec) layout.spec).orderingOrdinals().head();
        return Comparator.comparingLong(key -> key.getLong(time));
    }
}

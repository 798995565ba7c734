package dev.statekit.harness.internals.memory;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.memory.KeyState.Cell;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.sql.streaming.ListState;
import org.apache.spark.sql.streaming.MapState;
import org.apache.spark.sql.streaming.ValueState;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A processor's state variable. Every write encodes and every read decodes, and an iterator sees the state as it was
 * when the iterator was made, all as with RocksDB.
 */
@SuppressWarnings("serial") // Spark's interfaces are Serializable, but a variable lives for one batch.
abstract class Variable<V> {
    private final Handle handle;
    private final String name;
    private final Codec<V> codec;
    private final long expiry;

    Variable(Handle handle, String name, Codec<V> codec, long expiry) {
        this.handle = handle;
        this.name = name;
        this.codec = codec;
        this.expiry = expiry;
    }

    public final boolean exists() {
        for (Cell cell : cells().values()) {
            if (isLive(cell)) {
                return true;
            }
        }
        return false;
    }

    public final void clear() {
        cells().clear();
    }

    final String name() {
        return name;
    }

    /** What a trace shows of a cell. */
    Object contentOf(Cell cell) {
        return Objects.requireNonNull(valueOf(cell));
    }

    final Map<Object, Cell> cells() {
        return handle.current().cells(name);
    }

    /** Tells the TTL index of a map that a cell was written, or was removed without it. */
    final void index(Object id, @Nullable Cell cell, boolean removed) {
        if (cell != null && cell.expiry() != KeyState.NEVER) {
            KeyState.Leftover leftover = new KeyState.Leftover(name, id, cell.expiry());
            handle.current().leftovers.remove(leftover);
            if (removed) {
                handle.current().leftovers.add(leftover);
            }
        }
    }

    final Cell cell(@Nullable Object key, int keySize, V value) {
        Object encoded = codec.encode(required(value));
        return new Cell(this, key, encoded, keySize + codec.size(encoded), expiry);
    }

    final <T> T required(@Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("The state variable " + name + " cannot take null.");
        }
        return value;
    }

    final @Nullable V read(Object id) {
        Cell cell = cells().get(id);
        return cell != null && isLive(cell) ? valueOf(cell) : null;
    }

    final V valueOf(Cell cell) {
        return codec.decode(cell.value());
    }

    final <T> Iterator<T> each(Iterable<Cell> cells, Function<Cell, T> decode) {
        List<T> items = new ArrayList<>();
        for (Cell cell : cells) {
            if (isLive(cell)) {
                items.add(decode.apply(cell));
            }
        }
        return CollectionConverters.asScala(items.iterator());
    }

    private boolean isLive(Cell cell) {
        return cell.expiry() > handle.clock();
    }

    static final class OfValue<V> extends Variable<V> implements ValueState<V> {
        private static final Object ONLY = 0;

        OfValue(Handle handle, String name, Codec<V> codec, long expiry) {
            super(handle, name, codec, expiry);
        }

        @Override
        public @Nullable V get() {
            return read(ONLY);
        }

        @Override
        public void update(V value) {
            cells().put(ONLY, cell(null, 0, value));
        }
    }

    static final class OfList<V> extends Variable<V> implements ListState<V> {
        OfList(Handle handle, String name, Codec<V> codec, long expiry) {
            super(handle, name, codec, expiry);
        }

        @Override
        public Iterator<V> get() {
            return each(cells().values(), this::valueOf);
        }

        @Override
        public void put(Object array) {
            clear();
            appendList(array);
        }

        @Override
        public void appendValue(V value) {
            cells().put(new Object(), cell(null, 0, value));
        }

        @Override
        @SuppressWarnings("unchecked") // Scala's Array[V] reaches Java as Object.
        public void appendList(Object array) {
            if (!required(array).getClass().isArray() || Array.getLength(array) == 0) {
                throw new IllegalArgumentException(
                        "A list state takes an array with at least one element. To empty the list, call clear().");
            }
            for (int i = 0; i < Array.getLength(array); i++) {
                appendValue((V) Array.get(array, i));
            }
        }
    }

    static final class OfMap<K, V> extends Variable<V> implements MapState<K, V> {
        private final Codec<K> keys;

        OfMap(Handle handle, String name, Codec<K> keys, Codec<V> values, long expiry) {
            super(handle, name, values, expiry);
            this.keys = keys;
        }

        @Override
        public @Nullable V getValue(K key) {
            return read(idOf(key));
        }

        @Override
        public boolean containsKey(K key) {
            return getValue(key) != null;
        }

        @Override
        public void updateValue(K key, V value) {
            Object encoded = keys.encode(required(key));
            Object id = idOf(key);
            Cell cell = cell(encoded, keys.size(encoded), value);
            cells().put(id, cell);
            index(id, cell, false);
        }

        @Override
        public void removeKey(K key) {
            Object id = idOf(key);
            index(id, cells().remove(id), true);
        }

        @Override
        public Iterator<Tuple2<K, V>> iterator() {
            return each(scrambled(), cell -> new Tuple2<>(keyOf(cell), valueOf(cell)));
        }

        @Override
        public Iterator<K> keys() {
            return each(scrambled(), this::keyOf);
        }

        @Override
        public Iterator<V> values() {
            return each(scrambled(), this::valueOf);
        }

        @Override
        Object contentOf(Cell cell) {
            return Map.entry(keyOf(cell), valueOf(cell));
        }

        private List<Cell> scrambled() {
            Map<Object, Cell> cells = cells();
            return Handle.scrambled(cells.keySet()).stream().map(cells::get).toList();
        }

        private K keyOf(Cell cell) {
            return keys.decode(Objects.requireNonNull(cell.key()));
        }

        private Object idOf(K key) {
            return keys.bytesOf(required(key));
        }
    }
}

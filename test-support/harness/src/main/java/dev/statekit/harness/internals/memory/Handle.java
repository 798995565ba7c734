package dev.statekit.harness.internals.memory;

import dev.statekit.harness.internals.job.StructuredDefinition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.UUID;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.streaming.ListState;
import org.apache.spark.sql.streaming.MapState;
import org.apache.spark.sql.streaming.QueryInfo;
import org.apache.spark.sql.streaming.StatefulProcessorHandle;
import org.apache.spark.sql.streaming.TTLConfig;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.streaming.TimerValues;
import org.apache.spark.sql.streaming.ValueState;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/** What a processor sees of Spark during one batch. It refuses what Spark refuses. */
@SuppressWarnings("serial") // Spark's interfaces are Serializable, but a handle lives for one batch.
final class Handle implements StatefulProcessorHandle, TimerValues, QueryInfo {
    private static final UUID QUERY = new UUID(0, 0);

    private final StructuredDefinition<?, ?, ?, ?> job;
    private final int batch;
    private final long clock;
    private final long watermark;
    private final List<String> declared = new ArrayList<>(2);
    private boolean initialised;
    private @Nullable KeyState<?> current;

    Handle(StructuredDefinition<?, ?, ?, ?> job, int batch, long clock, long watermark) {
        this.job = job;
        this.batch = batch;
        this.clock = clock;
        this.watermark = watermark;
    }

    /** RocksDB orders map keys and timers by their bytes, which is neither sorted nor as written. Nor is this. */
    static <T> List<T> scrambled(Collection<T> items) {
        List<T> list = new ArrayList<>(items);
        list.sort(Comparator.comparingInt(item -> item.hashCode() * 0x9E3779B9));
        return list;
    }

    /** Ends {@code init}, and points the variables and timers at a key, or at none. */
    void turnTo(@Nullable KeyState<?> key) {
        initialised = true;
        current = key;
    }

    KeyState<?> current() {
        if (current == null) {
            throw new IllegalStateException("State and timers belong to a key, so init and close cannot use them.");
        }
        return current;
    }

    long clock() {
        return clock;
    }

    @Override
    public <T> ValueState<T> getValueState(String name, Encoder<T> encoder, TTLConfig ttl) {
        return new Variable.OfValue<>(this, name, job.variable(encoder), declare(name, ttl));
    }

    @Override
    public <T> ValueState<T> getValueState(String name, TTLConfig ttl, Encoder<T> encoder) {
        return getValueState(name, encoder, ttl);
    }

    @Override
    public <T> ListState<T> getListState(String name, Encoder<T> encoder, TTLConfig ttl) {
        return new Variable.OfList<>(this, name, job.variable(encoder), declare(name, ttl));
    }

    @Override
    public <T> ListState<T> getListState(String name, TTLConfig ttl, Encoder<T> encoder) {
        return getListState(name, encoder, ttl);
    }

    @Override
    public <K, V> MapState<K, V> getMapState(String name, Encoder<K> keys, Encoder<V> values, TTLConfig ttl) {
        return new Variable.OfMap<>(this, name, job.variable(keys), job.variable(values), declare(name, ttl));
    }

    @Override
    public <K, V> MapState<K, V> getMapState(String name, TTLConfig ttl, Encoder<K> keys, Encoder<V> values) {
        return getMapState(name, keys, values, ttl);
    }

    /** A scenario runs one version of the code, so there is never an older variable to delete. */
    @Override
    public void deleteIfExists(String name) {
        requireInit();
    }

    @Override
    public void registerTimer(long time) {
        timers().add(time);
    }

    @Override
    public void deleteTimer(long time) {
        timers().remove(time);
    }

    @Override
    public Iterator<Object> listTimers() {
        return CollectionConverters.asScala(
                Handle.<Object>scrambled(List.copyOf(timers())).iterator());
    }

    @Override
    public long getCurrentProcessingTimeInMs() {
        return clock;
    }

    @Override
    public long getCurrentWatermarkInMs() {
        return watermark;
    }

    @Override
    public QueryInfo getQueryInfo() {
        return this;
    }

    @Override
    public UUID getQueryId() {
        return QUERY;
    }

    /** Spark's changes at every restart, so nothing stable may be made from it. */
    @Override
    public UUID getRunId() {
        return new UUID(1, System.identityHashCode(this));
    }

    @Override
    public long getBatchId() {
        return batch;
    }

    @Override
    public String toString() {
        return "batch " + batch;
    }

    private NavigableSet<Long> timers() {
        if (job.timeMode.equals(TimeMode.None())) {
            throw new UnsupportedOperationException("Timers need event time or processing time as the time mode.");
        }
        return current().timers;
    }

    /** Returns when what this batch writes to the variable expires. */
    private long declare(String name, TTLConfig ttl) {
        requireInit();
        if (declared.contains(name) || name.isBlank() || name.startsWith("$") || name.equals("default")) {
            throw new IllegalArgumentException("A state variable needs a name of its own, not \"" + name + "\".");
        }
        declared.add(name);
        if (ttl.ttlDuration().isZero()) {
            return KeyState.NEVER;
        }
        if (ttl.ttlDuration().isNegative() || !job.followsTheClock()) {
            throw new UnsupportedOperationException(
                    "The TTL of " + name + " must be positive, and needs processing time as the time mode.");
        }
        return clock + ttl.ttlDuration().toMillis();
    }

    private void requireInit() {
        if (initialised) {
            throw new IllegalStateException("State variables can be declared only in init.");
        }
    }
}

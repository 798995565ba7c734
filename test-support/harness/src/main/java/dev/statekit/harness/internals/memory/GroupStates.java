package dev.statekit.harness.internals.memory;

import dev.statekit.harness.internals.job.Operator;
import dev.statekit.harness.internals.job.StructuredDefinition;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.trace.StateEntry;
import dev.statekit.harness.trace.StateSnapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.sql.streaming.TestGroupState;
import org.jspecify.annotations.Nullable;

/** {@code flatMapGroupsWithState} and {@code mapGroupsWithState}, on Spark's own {@link TestGroupState}. */
final class GroupStates<K, I, S, O> implements StatefulStep<K, I, S, O> {
    private static final long NO_TIMEOUT = -1;

    private final StructuredDefinition<K, I, S, O> job;
    private final Operator.Groups<K, I, S, O> operator;
    private final boolean hasWatermark;
    private final boolean mayRollBack;
    private Map<Object, Entry<K>> store = new LinkedHashMap<>();
    private Map<Object, Entry<K>> before = Map.of();

    /** A key can have a timeout and no value. */
    private record Entry<K>(K key, @Nullable Object encoded, int size, long timeout) {}

    GroupStates(StructuredDefinition<K, I, S, O> job, Operator.Groups<K, I, S, O> operator, boolean mayRollBack) {
        this.mayRollBack = mayRollBack;
        this.job = job;
        this.operator = operator;
        this.hasWatermark = job.eventTime().isPresent();
    }

    @Override
    public void run(Map<Object, Group<K, I, S>> groups, int batch, long clock, long watermark, List<O> output)
            throws Exception {
        if (mayRollBack) {
            before = new LinkedHashMap<>(store);
        }
        Task task = new Task(operator.fresh(), clock, watermark, output);
        for (Map.Entry<Object, Group<K, I, S>> each : groups.entrySet()) {
            Group<K, I, S> group = each.getValue();
            if (group.initial() != null) {
                store.put(each.getKey(), entry(group.key(), group.initial(), NO_TIMEOUT));
            }
            task.call(each.getKey(), group.key(), group.events(), false);
        }
        long now = job.followsEventTime() ? watermark : clock;
        List<Map.Entry<Object, Entry<K>>> due = new ArrayList<>();
        store.forEach((id, entry) -> {
            if (entry.timeout != NO_TIMEOUT && entry.timeout < now) {
                due.add(Map.entry(id, entry));
            }
        });
        for (Map.Entry<Object, Entry<K>> each : due) {
            task.call(each.getKey(), each.getValue().key, List.of(), true);
        }
    }

    @Override
    public void rollBack() {
        store = before;
    }

    @Override
    public StateSnapshot snapshot() {
        List<Entry<K>> held = new ArrayList<>(store.values());
        return new StateSnapshot(() -> {
            List<StateEntry> entries = new ArrayList<>();
            for (Entry<K> entry : held) {
                Supplier<Object> key = () -> Values.key(entry.key);
                Supplier<@Nullable S> value =
                        () -> entry.encoded == null ? null : job.state().decode(entry.encoded);
                entries.add(new StateEntry(operator.name(), "", key, value, entry.size, -1));
                if (entry.timeout != NO_TIMEOUT) {
                    entries.add(new StateEntry(
                            operator.name(), "timeout", key, () -> Instant.ofEpochMilli(entry.timeout), 0, -1));
                }
            }
            return entries;
        });
    }

    @Override
    public long lastTimeout() {
        return store.values().stream().mapToLong(Entry::timeout).max().orElse(NO_TIMEOUT);
    }

    @Override
    public boolean wantsIdleBatch(boolean watermarkMoved) {
        return job.followsTheClock() || (job.followsEventTime() && watermarkMoved);
    }

    private Entry<K> entry(K key, @Nullable S value, long timeout) {
        Object encoded = value == null ? null : job.state().encode(value);
        return new Entry<>(key, encoded, encoded == null ? 0 : job.state().size(encoded), timeout);
    }

    /** One batch's copy of the function. */
    private final class Task {
        private final FlatMapGroupsWithStateFunction<K, I, S, O> function;
        private final long clock;
        private final long watermark;
        private final List<O> output;

        Task(FlatMapGroupsWithStateFunction<K, I, S, O> function, long clock, long watermark, List<O> output) {
            this.function = function;
            this.clock = clock;
            this.watermark = watermark;
            this.output = output;
        }

        void call(Object id, K key, List<I> events, boolean timedOut) throws Exception {
            Entry<K> old = store.get(id);
            TestGroupState<S> state = TestGroupState.create(
                    old == null || old.encoded == null
                            ? Optional.empty()
                            : Optional.of(job.state().decode(old.encoded)),
                    job.timeouts(),
                    clock,
                    hasWatermark ? Optional.of(watermark) : Optional.empty(),
                    timedOut);
            Iterator<O> rows = function.call(
                    job.keys().copy(key), Collections.unmodifiableList(events).iterator(), state);
            if (rows == null) {
                throw new IllegalStateException("The function returned null. For no rows, return an empty iterator.");
            }
            // Spark saves state only once the rows are drained, so a lazy iterator may still change it.
            while (rows.hasNext()) {
                output.add(job.output().copy(rows.next()));
            }
            long timeout = (Long) state.getTimeoutTimestampMs().orElse(NO_TIMEOUT);
            if (state.isRemoved() && timeout == NO_TIMEOUT) {
                store.remove(id);
            } else if (state.isUpdated() || state.isRemoved() || timeout != (old == null ? NO_TIMEOUT : old.timeout)) {
                store.put(id, entry(key, state.exists() ? state.get() : null, timeout));
            }
        }
    }
}

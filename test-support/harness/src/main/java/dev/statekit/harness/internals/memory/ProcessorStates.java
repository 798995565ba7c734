package dev.statekit.harness.internals.memory;

import dev.statekit.harness.internals.job.Operator;
import dev.statekit.harness.internals.job.StructuredDefinition;
import dev.statekit.harness.trace.StateSnapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.streaming.ExpiredTimerInfo;
import org.apache.spark.sql.streaming.StatefulProcessor;
import org.apache.spark.sql.streaming.TimeMode;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/** {@code transformWithState}: initial state, then data, then timers, then TTL, with a new processor for each batch. */
final class ProcessorStates<K, I, S, O> implements StatefulStep<K, I, S, O> {
    private final StructuredDefinition<K, I, S, O> job;
    private final Operator.Transform<K, I, S, O> operator;
    private final boolean mayRollBack;
    private Map<Object, KeyState<K>> store = new LinkedHashMap<>();
    private Map<Object, KeyState<K>> before = Map.of();

    private record Timer(Object id, long getExpiryTimeInMs) implements ExpiredTimerInfo {}

    ProcessorStates(
            StructuredDefinition<K, I, S, O> job, Operator.Transform<K, I, S, O> operator, boolean mayRollBack) {
        this.job = job;
        this.operator = operator;
        this.mayRollBack = mayRollBack;
    }

    @Override
    public void run(Map<Object, Group<K, I, S>> groups, int batch, long clock, long watermark, List<O> output) {
        if (mayRollBack) {
            before = new LinkedHashMap<>();
            store.forEach((id, state) -> before.put(id, state.copy()));
        }
        Handle handle = new Handle(job, batch, clock, watermark);
        StatefulProcessor<K, I, O> processor = operator.code().fresh();
        processor.setHandle(handle);
        processor.init(job.functionMode(), job.timeMode);
        groups.forEach((id, group) -> {
            if (group.initial() != null) {
                operator.withInitialState(processor)
                        .handleInitialState(
                                turnTo(handle, id, group.key()), job.state().copy(group.initial()), handle);
            }
        });
        groups.forEach((id, group) -> {
            if (!group.events().isEmpty()) {
                Iterator<I> events = CollectionConverters.asScala(group.events().iterator());
                drain(processor.handleInputRows(turnTo(handle, id, group.key()), events, handle), output);
            }
        });
        if (!job.timeMode.equals(TimeMode.None())) {
            fire(processor, handle, job.followsTheClock() ? clock : watermark, output);
        }
        handle.turnTo(null);
        processor.close();
        if (job.followsTheClock()) {
            store.values().forEach(state -> state.expire(clock));
        }
        store.values().removeIf(state -> state.isEmpty() && state.leftovers.isEmpty());
    }

    /**
     * Spark lists the due timers once. So one that a handler deletes still fires, one that it adds waits for the next
     * batch, and the timer that fired is deleted afterwards even if the handler set it again.
     */
    private void fire(StatefulProcessor<K, I, O> processor, Handle handle, long now, List<O> output) {
        List<Timer> due = new ArrayList<>();
        store.forEach((id, state) -> state.timers.headSet(now, true).forEach(time -> due.add(new Timer(id, time))));
        due.sort(Comparator.comparingLong(Timer::getExpiryTimeInMs));
        for (Timer timer : due) {
            KeyState<K> state = Objects.requireNonNull(store.get(timer.id));
            drain(processor.handleExpiredTimer(turnTo(handle, timer.id, state.key), handle, timer), output);
            state.timers.remove(timer.getExpiryTimeInMs);
        }
    }

    private K turnTo(Handle handle, Object id, K key) {
        handle.turnTo(store.computeIfAbsent(id, unused -> new KeyState<>(key)));
        return job.keys().copy(key);
    }

    private void drain(@Nullable Iterator<O> rows, List<O> output) {
        if (rows == null) {
            throw new IllegalStateException("The processor returned null. For no rows, return an empty iterator.");
        }
        while (rows.hasNext()) {
            output.add(job.output().copy(rows.next()));
        }
    }

    @Override
    public void rollBack() {
        store = before;
    }

    @Override
    public StateSnapshot snapshot() {
        List<Object> held = new ArrayList<>();
        store.values().forEach(state -> state.listInto(held));
        return new StateSnapshot(() -> KeyState.entries(held));
    }

    @Override
    public long lastTimeout() {
        return store.values().stream()
                .flatMap(state -> state.timers.stream())
                .max(Long::compare)
                .orElse(-1L);
    }

    @Override
    public boolean wantsIdleBatch(boolean watermarkMoved) {
        return job.followsTheClock() || watermarkMoved;
    }
}

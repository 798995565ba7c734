package dev.statekit.harness.internals.memory;

import dev.statekit.harness.trace.StateSnapshot;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Structured Streaming operator and its state store. */
interface StatefulStep<K, I, S, O> {

    /** One key's share of a batch. {@code initial} is its initial state, in the first batch only. */
    record Group<K, I, S>(K key, List<I> events, @Nullable S initial) {}

    /** Handles the data, then the timeouts, and adds the rows to {@code output}. */
    void run(Map<Object, Group<K, I, S>> groups, int batch, long clock, long watermark, List<O> output)
            throws Exception;

    /** Goes back to the state before the latest {@link #run}. */
    void rollBack();

    StateSnapshot snapshot();

    /** The time of the timeout or timer that is furthest off, or -1. */
    long lastTimeout();

    /** Whether Spark would run a batch with no data at this time. */
    boolean wantsIdleBatch(boolean watermarkMoved);
}

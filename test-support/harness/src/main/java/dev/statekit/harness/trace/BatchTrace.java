package dev.statekit.harness.trace;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One run of one batch.
 *
 * <pre>{@code
 * boolean evicted = !trace.last().state().containsKey("a");
 * }</pre>
 *
 * @param step the index of the scenario step that led to it
 * @param id Spark's batch number, which a replay shares with the batch that it repeats
 * @param clock the processing time, in epoch milliseconds
 * @param watermark the watermark that timeouts saw, or 0 while there is none
 * @param late the part of {@code input} that was dropped as late
 * @param state what was in state afterwards
 * @param dropped how many rows each operator dropped as late, by Spark's own count, if it dropped any
 * @param watermarks for a query with several {@code withWatermark}, where each stands afterwards, or 0 before its first
 *     event
 */
public record BatchTrace<I, O>(
        int step,
        int id,
        Kind kind,
        long clock,
        long watermark,
        List<I> input,
        List<I> late,
        List<O> output,
        StateSnapshot state,
        Map<String, Long> dropped,
        Map<String, Long> watermarks) {

    /** Why a batch ran. */
    public enum Kind {
        /** The scenario asked for it. */
        DATA,
        /** Spark ran it by itself, to fire timeouts. */
        IDLE,
        REPLAY
    }

    /** The input whose watermark is behind the others' after this batch, such as {@code Payment.at}. */
    public Optional<String> slowestInput() {
        return watermarks.entrySet().stream()
                .min(Map.Entry.comparingByValue())
                .filter(slowest -> slowest.getValue() < Collections.max(watermarks.values()))
                .map(Map.Entry::getKey);
    }

    /** The input that was not dropped as late. */
    public List<I> admitted() {
        if (late.isEmpty()) {
            return input;
        }
        // By identity, since an event's equals may leave out its time.
        Set<I> dropped = Collections.newSetFromMap(new IdentityHashMap<>());
        dropped.addAll(late);
        return input.stream().filter(event -> !dropped.contains(event)).toList();
    }
}

package dev.statekit.harness.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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
 * @param state the keys in state afterwards, each with its size: a text's length, and 8 for any other value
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
        Map<Object, Integer> state) {

    /** Why a batch ran. */
    public enum Kind {
        /** The scenario asked for it. */
        DATA,
        /** Spark ran it by itself, to fire timeouts. */
        IDLE,
        REPLAY
    }

    /** The input that reached the state function. */
    public List<I> admitted() {
        if (late.isEmpty()) {
            return input;
        }
        List<I> admitted = new ArrayList<>(input);
        admitted.removeAll(late);
        return admitted;
    }
}

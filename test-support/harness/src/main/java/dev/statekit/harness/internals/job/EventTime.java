package dev.statekit.harness.internals.job;

import java.time.Duration;
import java.util.function.ToLongFunction;

/** A job's {@code withWatermark}, and Spark's two rules about it. */
public record EventTime<I>(Duration lateness, ToLongFunction<I> micros) {
    /** The time of an event that reaches no watermark. */
    public static final long NONE = 0;

    public long millis(I event) {
        return Math.floorDiv(micros.applyAsLong(event), 1000);
    }

    /** The watermark trails the newest event by the lateness, and never moves back. */
    public long watermarkAfter(long watermark, Iterable<I> events) {
        long moved = watermark;
        for (I event : events) {
            moved = Math.max(moved, millis(event) - lateness.toMillis());
        }
        return moved;
    }

    /** A row exactly on the watermark is late. Spark judges by the watermark of the batch before. */
    public boolean isLate(I event, long previousWatermark) {
        return micros.applyAsLong(event) <= previousWatermark * 1000;
    }
}

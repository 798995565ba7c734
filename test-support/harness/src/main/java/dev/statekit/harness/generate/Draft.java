package dev.statekit.harness.generate;

import java.time.Instant;

/**
 * The raw material of one generated event. A redelivery is an equal draft.
 *
 * <pre>{@code
 * Scenarios.of(draft -> new Click(draft.key(), draft.pick("view", "buy"), draft.time()));
 * }</pre>
 *
 * @param id unique among the events of a scenario, and of a pack; its order says nothing about time or arrival
 * @param roll a random number from 0 up, for the event's other fields; it shrinks toward 0
 */
public record Draft(String key, String id, Instant time, int roll) {
    /** Divisible by every count up to 10, so {@link #pick} is even. */
    static final int ROLLS = 2520;

    /** One of the choices. Failures shrink toward the first. */
    @SafeVarargs
    public final <T> T pick(T... choices) {
        return choices[roll % choices.length];
    }

    long millis() {
        return time.toEpochMilli();
    }
}

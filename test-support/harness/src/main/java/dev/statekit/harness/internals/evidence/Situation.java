package dev.statekit.harness.internals.evidence;

import java.time.Duration;

/**
 * What must happen in some scenario for a rule's pass to mean anything.
 *
 * @param what completes "In no scenario ..."
 * @param span how much time must pass for it, or zero
 */
public record Situation(Need need, String what, Duration span) {

    /** What a search can add to its scenarios to bring it about. */
    public enum Need {
        NOTHING,
        REPLAYS,
        RESTARTS,
        TIME,
        LATENESS,
        STEADY_LOAD
    }

    public static final Situation ROWS = new Situation(Need.NOTHING, "did the job give a row to compare");

    public Situation(Need need, String what) {
        this(need, what, Duration.ZERO);
    }
}

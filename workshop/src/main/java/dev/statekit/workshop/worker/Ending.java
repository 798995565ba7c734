package dev.statekit.workshop.worker;

/** Why a request gave no more verdicts. */
public record Ending(Kind kind, String message) {
    static final Ending FINISHED = new Ending(Kind.FINISHED, "");
    static final Ending CANCELLED = new Ending(Kind.CANCELLED, "");

    public enum Kind {
        FINISHED,
        CANCELLED,
        COMPILE_ERROR,
        TIMEOUT,
        OUT_OF_MEMORY,
        CRASHED,
        /** The kit or the machine failed, not the answer. */
        FAULT
    }
}

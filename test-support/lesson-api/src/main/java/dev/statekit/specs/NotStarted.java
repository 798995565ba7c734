package dev.statekit.specs;

/** What a starter throws where the learner's code belongs. */
public final class NotStarted extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public NotStarted() {
        super("not started");
    }
}

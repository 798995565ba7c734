package dev.statekit.harness.internals.refusal;

/** A job's wiring contradicts its settings. That is the job's fault, though nothing in it has thrown. */
public final class Misfit extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    public Misfit(String how) {
        super(how);
    }
}

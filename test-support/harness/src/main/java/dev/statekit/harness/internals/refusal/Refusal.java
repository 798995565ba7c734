package dev.statekit.harness.internals.refusal;

/** The harness cannot run or judge something. It is no verdict on the job, so it is neither shrunk nor blamed on it. */
public final class Refusal extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    public Refusal(String reason) {
        super(reason);
    }

    public Refusal(String reason, Throwable cause) {
        super(reason, cause);
    }

    public static Refusal ownFault(String doing, Throwable cause) {
        return new Refusal(
                "The harness failed while " + doing + ". This is a fault of Statekit or the machine, and says nothing"
                        + " about the job: " + cause,
                cause);
    }
}

package dev.statekit.jobs.cli;

/** Wrong usage or input. The message names the cause and is all that the user sees; {@code kit} exits 2. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInput(String message) {
        super(message);
    }

    public BadInput(String message, Throwable cause) {
        super(message, cause);
    }
}

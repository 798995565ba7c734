package dev.statekit.workshop.answer;

/** An answer that does not compile. The message is the compiler's. */
public final class CompileError extends Exception {
    private static final long serialVersionUID = 1L;

    CompileError(String message) {
        super(message);
    }
}

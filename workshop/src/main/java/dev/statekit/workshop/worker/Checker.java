package dev.statekit.workshop.worker;

import java.util.function.Consumer;

/** Compiles an answer and runs checks on it. */
public interface Checker {

    /** Hands over each verdict as it comes, in the order of the request's checks. */
    Ending check(Request request, Consumer<Checked> each);
}

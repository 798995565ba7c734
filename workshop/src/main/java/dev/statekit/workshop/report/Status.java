package dev.statekit.workshop.report;

import java.util.Locale;

/** How a lesson of a submission went. */
public enum Status {
    PASSED,
    FAILED,
    NOT_STARTED,
    COMPILE_ERROR,
    TIMEOUT,
    OUT_OF_MEMORY,
    CRASHED,
    /** The kit's fault. It has no score, not a score of zero. */
    GRADER_ERROR;

    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

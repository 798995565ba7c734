package dev.statekit.specs.check;

import org.jspecify.annotations.Nullable;

/**
 * How one check went.
 *
 * @param work what the check ran, in words, such as "1,000 scenarios in memory"
 * @param report what to tell the learner; empty if the check passed
 * @param failure the evidence behind the report
 */
public record Verdict(
        GradedCheck check,
        Status status,
        String work,
        String report,
        @Nullable Throwable failure) {

    public enum Status {
        PASSED,
        FAILED,
        NOT_STARTED,
        TIMED_OUT
    }

    public boolean passed() {
        return status == Status.PASSED;
    }

    public String line() {
        return passed()
                ? "  ok    " + check.name() + (work.isEmpty() ? "" : " (" + work + ")")
                : "  FAIL  " + check.name();
    }
}

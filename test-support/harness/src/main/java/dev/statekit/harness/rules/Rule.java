package dev.statekit.harness.rules;

import dev.statekit.harness.trace.Trace;

/**
 * Something that must hold for every trace of a job, from either engine.
 *
 * <pre>{@code
 * Rule<Event, Row> noEmptyIds = trace -> {
 *   if (trace.output().stream().anyMatch(row -> row.getId().isEmpty())) {
 *     throw Violation.of("Every row has an ID.", trace);
 *   }
 * };
 * }</pre>
 */
@FunctionalInterface
public interface Rule<I, O> {

    /** Throws an {@link AssertionError}, best a {@link dev.statekit.harness.report.Violation}, if it does not hold. */
    void check(Trace<I, O> trace);

    default Rule<I, O> and(Rule<I, O> other) {
        return trace -> {
            check(trace);
            other.check(trace);
        };
    }
}

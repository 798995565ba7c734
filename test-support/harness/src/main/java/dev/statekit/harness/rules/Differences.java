package dev.statekit.harness.rules;

import dev.statekit.harness.internals.value.Rows;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.trace.Trace;
import java.util.List;
import java.util.Optional;

/** Compares rows with the job's own tolerance. */
final class Differences {
    private Differences() {}

    /** A violation that shows only the rows which differ, if any do. */
    static Optional<Violation> between(String rule, Trace<?, ?> trace, List<?> expected, List<?> actual) {
        Rows rows = trace.job().definition().rows;
        return rows.same(expected, actual)
                ? Optional.empty()
                : Optional.of(Violation.of(rule, trace)
                        .expected(rows.minus(expected, actual))
                        .actual(rows.minus(actual, expected)));
    }
}

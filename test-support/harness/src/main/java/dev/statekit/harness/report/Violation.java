package dev.statekit.harness.report;

import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A broken rule, with the evidence. Its message is the whole failure report.
 *
 * <pre>{@code
 * throw Violation.of("Totals never fall.", trace).at(batch).expected(List.of("a=3")).actual(batch.output());
 * }</pre>
 */
public final class Violation extends AssertionError {
    private static final long serialVersionUID = 1L;
    private static final String CRASH = "The query must not stop.";

    private final String rule;
    private final transient Trace<?, ?> trace;
    private final transient List<String> notes = new ArrayList<>();
    private transient @Nullable BatchTrace<?, ?> batch;
    private transient @Nullable List<?> expected;
    private transient @Nullable List<?> actual;
    private transient @Nullable Trace<?, ?> twin;
    private String detail = "";
    private int crashedStep = -1;

    private Violation(String rule, Trace<?, ?> trace, @Nullable Throwable cause) {
        super(rule, cause);
        this.rule = rule;
        this.trace = trace;
    }

    /** Takes the rule in plain words. Shrinking keeps to failures of the same rule, so it should hold no data. */
    public static Violation of(String rule, Trace<?, ?> trace) {
        return new Violation(rule, trace, null);
    }

    /** The job's code threw during this step; the trace holds the batches that ran before. */
    public static Violation crash(Trace<?, ?> trace, int step, Throwable cause) {
        Violation violation = new Violation(CRASH, trace, cause);
        violation.crashedStep = step;
        return violation.because(Blame.explain(cause));
    }

    /** Marks the batch in which the rule broke. */
    public Violation at(BatchTrace<?, ?> batch) {
        this.batch = batch;
        return this;
    }

    /** Says what went wrong in this scenario. */
    public Violation because(String detail) {
        this.detail = detail;
        return this;
    }

    public Violation expected(List<?> rows) {
        expected = rows;
        return this;
    }

    public Violation actual(List<?> rows) {
        actual = rows;
        return this;
    }

    /** A second run that should have agreed with the first. */
    public Violation comparedWith(Trace<?, ?> twin) {
        this.twin = twin;
        return this;
    }

    /** Adds a line to the end of the report. */
    public Violation noting(String note) {
        notes.add(note);
        return this;
    }

    public String rule() {
        return rule;
    }

    public String detail() {
        return detail;
    }

    public Trace<?, ?> trace() {
        return trace;
    }

    public Optional<BatchTrace<?, ?>> batch() {
        return Optional.ofNullable(batch);
    }

    public Optional<Integer> crashedStep() {
        return crashedStep < 0 ? Optional.empty() : Optional.of(crashedStep);
    }

    public Optional<List<?>> expectedRows() {
        return Optional.ofNullable(expected);
    }

    public Optional<List<?>> actualRows() {
        return Optional.ofNullable(actual);
    }

    public Optional<Trace<?, ?>> twin() {
        return Optional.ofNullable(twin);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** The report without the scenario's Java. */
    public String report() {
        return FailureReport.of(this);
    }

    /** Built on demand, since shrinking throws away all but the last of thousands. */
    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String getMessage() {
        return "\n" + report() + FailureReport.asJava(trace.scenario());
    }
}

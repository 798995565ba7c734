package dev.statekit.harness.report;

import dev.statekit.harness.internals.report.Blame;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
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
    private static final int LONGEST_MESSAGE = 1500;
    private static final String CRASH = "The query must not stop.";

    private final String rule;
    private final transient Trace<?, ?> trace;
    private final transient List<String> notes = new ArrayList<>();
    private transient @Nullable BatchTrace<?, ?> batch;
    private transient @Nullable List<?> expected;
    private transient @Nullable List<?> actual;
    private transient @Nullable Trace<?, ?> twin;
    private String detail = "";
    private @Nullable String written;
    private String origin = "";
    private int crashedStep = -1;

    private Violation(String rule, Trace<?, ?> trace, @Nullable Throwable cause) {
        super(rule, cause == null ? null : Blame.printable(cause));
        this.rule = rule;
        this.trace = trace;
    }

    /** Takes the rule in plain words. Shrinking keeps to failures of the same rule, so it should hold no data. */
    public static Violation of(String rule, Trace<?, ?> trace) {
        return new Violation(rule, trace, null);
    }

    /**
     * The job's code threw during this step; the trace holds the batches that ran before.
     *
     * @hidden
     */
    public static Violation crash(Trace<?, ?> trace, int step, Throwable cause) {
        Violation violation = new Violation(CRASH, trace, cause);
        violation.crashedStep = step;
        return violation.because(Blame.explain(cause));
    }

    /**
     * A rule threw something other than a violation, such as a plain assertion's error.
     *
     * @hidden
     */
    public static Violation thrownByRule(Trace<?, ?> trace, Throwable cause) {
        String where = Blame.usersLine(cause.getStackTrace())
                .map(line -> " at " + line)
                .orElse("");
        return cause instanceof AssertionError
                ? new Violation("The assertion" + where + " must hold.", trace, cause)
                        .because(StringUtils.abbreviate(Blame.messageOf(cause).strip(), LONGEST_MESSAGE))
                : new Violation(
                                "The rule must not throw " + cause.getClass().getSimpleName() + where + ".",
                                trace,
                                cause)
                        .because(Blame.explain(cause));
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

    /**
     * Says how to get this failure again, after the report.
     *
     * @hidden
     */
    public Violation foundWith(long seed) {
        origin = "\n\nFound with seed " + seed + ".";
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

    /** The report without the scenario's Java. It never throws: a test runner would lose the failure. */
    public String report() {
        if (written != null) {
            return written;
        }
        try {
            return FailureReport.of(this);
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            return "Broken rule: " + rule + "\n" + detail + "\n\nThe rest of the report could not be written: "
                    + Blame.explain(e) + "\n" + String.join("\n", notes);
        }
    }

    /** Built on demand, since shrinking throws away all but the last of thousands. */
    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String getMessage() {
        return "\n" + report() + origin + (trace == null ? "" : FailureReport.asJava(trace));
    }

    /** Test runners send failures between JVMs, and the trace does not travel. */
    private void writeObject(ObjectOutputStream out) throws IOException {
        written = report();
        out.defaultWriteObject();
    }
}

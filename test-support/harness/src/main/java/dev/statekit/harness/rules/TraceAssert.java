package dev.statekit.harness.rules;

import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Rows;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on one trace, which fail with the timeline.
 *
 * <pre>{@code
 * assertThat(inMemory().run(job, Scenario.of("a").thenRestart().thenBatch("a"))).emits("a=1", "a=2").holdsStateFor("a");
 * }</pre>
 */
public final class TraceAssert<I, O> {
    private final Trace<I, O> trace;

    private TraceAssert(Trace<I, O> trace) {
        this.trace = trace;
    }

    public static <I, O> TraceAssert<I, O> assertThat(Trace<I, O> trace) {
        return new TraceAssert<>(trace);
    }

    /** These rows, in any order and any batch. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final TraceAssert<I, O> emits(O... rows) {
        return require(
                Violation.of("The job must give the expected rows.", trace), Arrays.asList(rows), trace.output());
    }

    public TraceAssert<I, O> emitsTheSameAs(Trace<I, O> other) {
        return require(
                Violation.of("Both runs must give the same rows.", trace).comparedWith(other),
                other.output(),
                trace.output());
    }

    /** Exactly these keys are in the state function's state at the end. With none, no operator holds anything. */
    public TraceAssert<I, O> holdsStateFor(Object... keys) {
        List<Object> held = new ArrayList<>(trace.last().state().keySet());
        if (keys.length == 0) {
            trace.last().state().entries().stream()
                    .filter(entry -> !entry.isTheFunctions())
                    .forEach(entry -> held.add(entry.operator() + " " + entry));
        }
        return require(
                Violation.of("The job must end with state for the expected keys.", trace)
                        .at(trace.last()),
                Arrays.asList(keys),
                held);
    }

    /** How many entries this operator, such as {@code dropDuplicates} or {@code join}, holds at the end. */
    public TraceAssert<I, O> holdsEntries(String operator, int count) {
        int held = trace.last().state().entriesOf(operator).size();
        if (held != count) {
            throw Violation.of("An operator must end with the expected state.", trace)
                    .at(trace.last())
                    .because(operator + " should hold " + count + " entries, and holds " + held + ".");
        }
        return this;
    }

    /** The job's {@code foreachBatch} function has stored these rows, in any order. */
    public TraceAssert<I, O> stores(Object... rows) {
        return require(
                Violation.of("The job must store the expected rows.", trace),
                Arrays.asList(rows),
                trace.stored().orElseThrow(() -> new Refusal("The job has no foreachBatch(writer, reader).")));
    }

    /** Batch for batch, the same output, clock, watermark, late rows and state. */
    public TraceAssert<I, O> isTheSameAs(Trace<I, O> other) {
        List<BatchTrace<I, O>> batches = trace.batches();
        for (int i = 0; i < Math.max(batches.size(), other.batches().size()); i++) {
            BatchTrace<I, O> mine = i < batches.size() ? batches.get(i) : null;
            BatchTrace<I, O> theirs =
                    i < other.batches().size() ? other.batches().get(i) : null;
            if (!rows().same(facts(mine), facts(theirs))) {
                Violation violation = Violation.of("Both runs must give the same trace.", trace)
                        .comparedWith(other)
                        .expected(rows().minus(facts(theirs), facts(mine)))
                        .actual(rows().minus(facts(mine), facts(theirs)));
                throw mine == null ? violation : violation.at(mine);
            }
        }
        return this;
    }

    public TraceAssert<I, O> obeys(Rule<I, O> rule) {
        rule.check(trace);
        return this;
    }

    private Rows rows() {
        return trace.job().definition().rows;
    }

    private static List<Object> facts(@Nullable BatchTrace<?, ?> batch) {
        if (batch == null) {
            return List.of();
        }
        List<Object> facts = new ArrayList<>(batch.output());
        batch.late().forEach(event -> facts.add(List.of("late", event)));
        batch.state().contents().forEach(entry -> facts.add(List.of("state", entry)));
        facts.add(List.of("dropped by", batch.dropped().keySet(), "watermarks", batch.watermarks()));
        facts.add(List.of(
                batch.kind(),
                batch.id(),
                "step",
                batch.step(),
                "clock",
                batch.clock(),
                "watermark",
                batch.watermark()));
        return facts;
    }

    private TraceAssert<I, O> require(Violation otherwise, List<?> expected, List<?> actual) {
        if (!rows().same(expected, actual)) {
            throw otherwise.expected(expected).actual(actual);
        }
        return this;
    }
}

package dev.statekit.harness.rules;

import dev.statekit.harness.internals.evidence.Evidence;
import dev.statekit.harness.internals.evidence.Situation;
import dev.statekit.harness.internals.job.Planned;
import dev.statekit.harness.internals.job.StreamDefinition;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Rows;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.streaming.OutputMode;

/** The rule that a stream gives what its query gives as a batch. */
final class SameAsABatch {
    private static final String RULE = "The stream must give what the same query gives as a batch.";

    private SameAsABatch() {}

    static <I, O> void require(Trace<I, O> given) {
        if (!(given.job().definition() instanceof StreamDefinition<I, O> job && job.isWired())) {
            throw new Refusal("A state function has no meaning as a batch, which calls it only once.");
        }
        Planned<I, O> query = job.planned();
        SameBatches.requireStoredOnce(given);
        List<Step<I>> steps = given.scenario().steps();
        boolean ended = !steps.isEmpty() && steps.get(steps.size() - 1).equals(new Step.Watermark<I>(Scenario.END));
        Trace<I, O> trace = ended || !query.mode.equals(OutputMode.Append())
                ? given
                : given.rerun(given.scenario().thenEnd());
        // Most events behind the watermark do count in full, so they are taken out only if it matters.
        if (difference(query, trace).isPresent()) {
            difference(query, Results.withoutStragglers(trace)).ifPresent(violation -> {
                throw violation;
            });
        }
    }

    private static <I, O> Optional<Violation> difference(Planned<I, O> query, Trace<I, O> trace) {
        if (query.mode.equals(OutputMode.Append())) {
            List<O> whole = query.asBatch(trace.admitted());
            Evidence.need(Situation.ROWS, () -> !whole.isEmpty());
            return Differences.between(RULE, trace, whole, trace.output())
                    .map(violation -> violation.because("The expected rows are the batch query's over the events that"
                            + " were not late. Only the rows that differ are shown."));
        }
        Rows rows = trace.job().definition().rows;
        List<I> soFar = new ArrayList<>();
        List<O> before = List.of();
        for (BatchTrace<I, O> batch : trace.committed()) {
            soFar.addAll(batch.admitted());
            List<O> now = batch.admitted().isEmpty() && batch.id() > 0 ? before : query.asBatch(soFar);
            Evidence.need(Situation.ROWS, () -> !now.isEmpty());
            // An update must hold each row that has changed, and may hold any that has not.
            List<O> missing = rows.minus(
                    query.mode.equals(OutputMode.Complete()) ? now : rows.minus(now, before), batch.output());
            List<O> extra = rows.minus(batch.output(), now);
            if (!missing.isEmpty() || !extra.isEmpty()) {
                return Optional.of(Violation.of(RULE, trace)
                        .at(batch)
                        .because("The expected rows are the batch query's over the events so far that were not late.")
                        .expected(missing)
                        .actual(extra));
            }
            before = now;
        }
        return Optional.empty();
    }
}

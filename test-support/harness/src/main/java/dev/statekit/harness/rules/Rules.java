package dev.statekit.harness.rules;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.internals.evidence.Evidence;
import dev.statekit.harness.internals.evidence.Situation;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.memory.InMemoryEngine;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.spark.SparkEngine;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Properties that need no model of the job. One that compares two runs makes both with the same job on the same engine.
 * In a search, each also requires that what it is about, such as a replay, happens in some scenario.
 *
 * <pre>{@code
 * Search.over(scenarios).inMemory(job, 1000, Rules.<Event, Row>replaysChangeNothing().and(Rules.restartsChangeNothing()));
 * }</pre>
 */
public final class Rules {
    private Rules() {}

    public static <I, O> Rule<I, O> replaysChangeNothing() {
        return SameBatches::afterReplays;
    }

    /** Covers the restart that is part of a replay too. */
    public static <I, O> Rule<I, O> restartsChangeNothing() {
        return SameBatches::afterRestarts;
    }

    public static <I, O> Rule<I, O> orderWithinABatchChangesNothing() {
        return SameBatches::inReverse;
    }

    /**
     * The admitted events give the same rows in one batch, and in time order. For a job with event time.
     *
     * @param ending steps that make the job emit all that it holds, such as an event far ahead; they end every run
     */
    public static <I, O> Rule<I, O> arrivalOrderChangesNothing(Scenario<I> ending) {
        return trace -> ArrivalOrders.requireSameRows(trace, ending);
    }

    /** The same, with every run ended by {@link Scenario#thenEnd()}. */
    public static <I, O> Rule<I, O> arrivalOrderChangesNothing() {
        return arrivalOrderChangesNothing(Scenario.<I>empty().thenEnd());
    }

    /**
     * A row that comes out has the ID that it gets when the distinct admitted events come in one batch, or in time
     * order. For a job with event time.
     *
     * @param subject what a row is about, such as its event's own ID
     * @param id what the job assigned to it
     */
    public static <I, O> Rule<I, O> idsAreStable(Function<O, Object> subject, Function<O, Object> id) {
        return trace -> ArrivalOrders.requireSameIds(trace, subject, id);
    }

    /**
     * Once every window has closed, the stream has given what the same query gives as a batch over the admitted events.
     * In Update and Complete mode that holds after every batch. It is refused for a query with no meaning as a batch.
     */
    public static <I, O> Rule<I, O> streamEqualsBatch() {
        return SameAsABatch::require;
    }

    /** No operator drops a row that came within the job's own lateness of the newest event on its input. */
    public static <I, O> Rule<I, O> onTimeRowsAreKept() {
        return trace -> OnTimeRows.require(
                trace, trace.job().definition().requireEventTime().lateness());
    }

    /** The same for the lateness that your source promises, whatever the query's watermarks allow. */
    public static <I, O> Rule<I, O> onTimeRowsAreKept(Duration lateness) {
        return trace -> OnTimeRows.require(trace, lateness);
    }

    /** The other engine gives the same trace. Search on real Spark with it, where scenarios share a query. */
    public static <I, O> Rule<I, O> enginesAgree() {
        return trace -> {
            Engine other = trace.engine().equals("in memory") ? SparkEngine.realSpark() : InMemoryEngine.inMemory();
            TraceAssert.assertThat(trace).isTheSameAs(other.run(trace.job(), trace.scenario()));
            Evidence.need(Situation.ROWS, () -> !trace.output().isEmpty());
        };
    }

    /** No two committed rows are about the same subject. */
    public static <I, O> Rule<I, O> nothingIsEmittedTwice(Function<O, Object> subject) {
        return trace -> {
            Set<Object> seen = new HashSet<>();
            for (BatchTrace<I, O> batch : trace.committed()) {
                for (O row : batch.output()) {
                    if (!seen.add(Values.identity(subject.apply(row)))) {
                        throw Violation.of("Nothing may come out twice.", trace)
                                .at(batch)
                                .because(Values.show(subject.apply(row)) + " came out a second time.");
                    }
                }
            }
            SameBatches.requireStoredOnce(trace);
            Evidence.need(Situation.ROWS, () -> !seen.isEmpty());
        };
    }

    /**
     * A key holds no state once the job's clock, or else its watermark, has passed the key's last event plus this. A row
     * of any other operator goes as long after it was last written.
     */
    public static <I, O> Rule<I, O> idleStateIsEvicted(Duration idle) {
        Situation situation =
                new Situation(Situation.Need.TIME, "was a key idle for more than " + Times.show(idle), idle);
        return trace -> StateRules.requireEvicted(trace, situation);
    }

    /**
     * For a long run under steady load: the state of all operators in the second half is at most a quarter larger than
     * the largest in the first quarter, give or take a few digits. A search makes such runs itself.
     */
    public static <I, O> Rule<I, O> stateIsBounded() {
        return StateRules::requireBounded;
    }

    /** For rules of your own: fails with the timeline unless the batch's rows, or a view of them, are the expected ones. */
    public static void requireRows(
            String rule, Trace<?, ?> trace, BatchTrace<?, ?> batch, List<?> expected, List<?> actual) {
        Differences.between(rule, trace, expected, actual).ifPresent(violation -> {
            throw violation.at(batch);
        });
    }
}

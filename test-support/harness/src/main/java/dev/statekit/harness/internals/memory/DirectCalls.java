package dev.statekit.harness.internals.memory;

import dev.statekit.harness.internals.engine.Query;
import dev.statekit.harness.internals.job.DStreamDefinition;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.job.Operator;
import dev.statekit.harness.internals.job.StructuredDefinition;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;

/** Runs a job by calling its state function directly. */
public final class DirectCalls {
    private DirectCalls() {}

    public static <I, O> Query<I, O> open(Definition<I, O> job, Scenario<I> scenario) {
        return job instanceof StructuredDefinition<?, I, ?, O> structured
                ? batches(structured, scenario)
                : DStreamBatches.open((DStreamDefinition<?, I, ?, O>) job, scenario);
    }

    /** The furthest ahead that the function sets a timeout or a timer on these events, in milliseconds, or 0. */
    public static <I> long longestTimeout(StructuredDefinition<?, I, ?, ?> job, Scenario<I> scenario) {
        Runnable forgetStatics = job.staticFields().remember();
        long longest = 0;
        try (MicroBatches<?, I, ?, ?> query = batches(job, scenario)) {
            for (Step<I> step : scenario.steps()) {
                if (step instanceof Step.Batch<I> batch) {
                    query.batch(batch.events(), Scenario.START.toEpochMilli());
                    longest = Math.max(longest, query.timeoutSpan());
                }
            }
        } catch (Exception | AssertionError | LinkageError | StackOverflowError reportedByTheSearch) {
            return longest;
        } finally {
            forgetStatics.run();
        }
        return longest;
    }

    private static <K, I, S, O> MicroBatches<K, I, S, O> batches(
            StructuredDefinition<K, I, S, O> job, Scenario<I> scenario) {
        // Keeping the state before each batch costs a copy, so it is done only for a scenario with a replay.
        boolean mayRollBack = scenario.steps().contains(new Step.Replay<I>());
        StatefulStep<K, I, S, O> step = job.operator instanceof Operator.Transform<K, I, S, O> transform
                ? new ProcessorStates<>(job, transform, mayRollBack)
                : new GroupStates<>(job, (Operator.Groups<K, I, S, O>) job.operator, mayRollBack);
        return new MicroBatches<>(job, scenario, step);
    }
}

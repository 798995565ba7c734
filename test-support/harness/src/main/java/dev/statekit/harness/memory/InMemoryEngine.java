package dev.statekit.harness.memory;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.engine.Playback;
import dev.statekit.harness.engine.Query;
import dev.statekit.harness.job.DStreamJob;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.Operator;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.Trace;

/**
 * Runs a job's state function with no Spark session, tens of thousands of scenarios a second.
 *
 * <pre>{@code
 * Trace<Event, Row> trace = InMemoryEngine.inMemory().run(job, scenario);
 * }</pre>
 */
public final class InMemoryEngine implements Engine {
    private static final InMemoryEngine INSTANCE = new InMemoryEngine();

    private InMemoryEngine() {}

    public static InMemoryEngine inMemory() {
        return INSTANCE;
    }

    @Override
    public <I, O> Trace<I, O> run(Job<I, O> job, Scenario<I> scenario) {
        return Playback.play(
                job,
                scenario,
                "in memory",
                () -> job instanceof StructuredJob<?, I, ?, O> structured
                        ? open(structured, scenario)
                        : DStreamBatches.open((DStreamJob<?, I, ?, O>) job, scenario));
    }

    private static <K, I, S, O> Query<I, O> open(StructuredJob<K, I, S, O> job, Scenario<I> scenario) {
        // Keeping the state before each batch costs a copy, so it is done only for a scenario with a replay.
        boolean mayRollBack = scenario.steps().contains(new Step.Replay<I>());
        StatefulStep<K, I, S, O> step = job.operator() instanceof Operator.Transform<K, I, S, O> transform
                ? new ProcessorStates<>(job, transform, mayRollBack)
                : new GroupStates<>(job, (Operator.Groups<K, I, S, O>) job.operator(), mayRollBack);
        return new MicroBatches<>(job, scenario, step);
    }
}

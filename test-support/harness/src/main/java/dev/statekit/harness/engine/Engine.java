package dev.statekit.harness.engine;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;

/**
 * Runs scenarios. Both engines give the same trace for the same job and scenario.
 *
 * <pre>{@code
 * for (Engine engine : List.of(inMemory(), realSpark())) {
 *   assertThat(engine.run(job, Scenario.of("a", "a"))).emits("a=2");
 * }
 * }</pre>
 */
public interface Engine {

    /** Throws a {@link dev.statekit.harness.report.Violation} if the job's code stops the query. */
    <I, O> Trace<I, O> run(Job<I, O> job, Scenario<I> scenario);
}

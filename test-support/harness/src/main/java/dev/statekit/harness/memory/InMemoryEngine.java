package dev.statekit.harness.memory;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.internals.engine.Playback;
import dev.statekit.harness.internals.memory.DirectCalls;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.scenario.Scenario;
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
        return Playback.play(job, scenario, this, "in memory", () -> DirectCalls.open(job.definition(), scenario));
    }
}

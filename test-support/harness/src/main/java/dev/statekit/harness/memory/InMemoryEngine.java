package dev.statekit.harness.memory;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.internals.engine.Playback;
import dev.statekit.harness.internals.inline.InlineQuery;
import dev.statekit.harness.internals.job.StreamDefinition;
import dev.statekit.harness.internals.memory.DirectCalls;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;

/**
 * Runs a job in the calling thread: a bare state function by calling it, and any other query on Spark's own operators.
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
                this,
                "in memory",
                () -> job.definition() instanceof StreamDefinition<I, O> stream && stream.isWired()
                        ? new InlineQuery<>(stream)
                        : DirectCalls.open(job.definition(), scenario));
    }
}

package dev.statekit.harness.generate;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.memory.InMemoryEngine;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.scenario.Scenario;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import net.jqwik.api.Shrinkable;

/** A search in memory, one scenario after another. */
final class MemoryHunt<I, O> extends Hunt<I, O> {
    private final Engine engine = InMemoryEngine.inMemory();
    private final Consumer<Scenario<I>> property = on(engine);

    MemoryHunt(Job<I, O> job, Rule<I, O> rule, long seed, Duration shrinking) {
        super(job, rule, seed, shrinking);
    }

    @Override
    void round(Scenarios<I> scenarios, int count, UnaryOperator<Scenario<I>> change) {
        for (int i = 0; i < count; i++) {
            check(scenarios.draw(random).map(change));
        }
    }

    @Override
    void check(Shrinkable<Scenario<I>> scenario) {
        ForAll.attempt(scenario, property).ifPresent(failed -> {
            throw shrunk(failed, engine).thrown(seed);
        });
    }

    @Override
    int mostBatches() {
        return 100_000;
    }
}

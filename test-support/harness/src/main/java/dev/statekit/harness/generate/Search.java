package dev.statekit.harness.generate;

import dev.statekit.harness.generate.ForAll.Failed;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.memory.InMemoryEngine;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.spark.SparkEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.Shrinkable;

/**
 * Looks for a scenario that breaks a rule, and throws the smallest. It works from plain JUnit.
 *
 * <pre>{@code
 * Search.over(scenarios).inMemory(job, 1000, Rules.replaysChangeNothing());
 * Search.over(scenarios).onSpark(job, 200, Rules.replaysChangeNothing());
 * }</pre>
 */
public final class Search<I> {
    private static final Duration SHRINKING = Duration.ofSeconds(5);
    private static final int LARGEST_PACK = 2000;

    private final Scenarios<I> scenarios;
    private final long seed;
    private final SparkEngine spark;

    private Search(Scenarios<I> scenarios, long seed, SparkEngine spark) {
        this.scenarios = scenarios;
        this.seed = seed;
        this.spark = spark;
    }

    public static <I> Search<I> over(Scenarios<I> scenarios) {
        return new Search<>(scenarios, 1, SparkEngine.realSpark());
    }

    public Search<I> seed(long other) {
        return new Search<>(scenarios, other, spark);
    }

    /** For a {@code SparkSession} of your own. */
    public Search<I> using(SparkEngine other) {
        return new Search<>(scenarios, seed, other);
    }

    public <O> void inMemory(Job<I, O> job, int count, Rule<I, O> rule) {
        ForAll.check(scenarios::draw, count, seed, inMemory(job, rule), SHRINKING);
    }

    /** Runs the scenarios packed, on a schedule that has every feature of the generator. */
    public <O> void onSpark(Job<I, O> job, int count, Rule<I, O> rule) {
        ForAll.requireSome(count);
        Random random = new Random(seed);
        for (int left = count; left > 0; left -= LARGEST_PACK) {
            IdentityHashMap<Scenario<I>, Shrinkable<Scenario<I>>> origins = new IdentityHashMap<>();
            List<Scenario<I>> pack = new ArrayList<>();
            for (Shrinkable<Scenario<I>> drawn : scenarios.drawFullPack(Math.min(left, LARGEST_PACK), random)) {
                pack.add(drawn.value());
                origins.put(pack.get(pack.size() - 1), drawn);
            }
            List<Scenario<I>> checked = new ArrayList<>();
            try {
                spark.runPacked(job, pack, trace -> {
                    checked.add(trace.scenario());
                    rule.check(trace);
                });
            } catch (AssertionError error) {
                Object failing = error instanceof Violation violation
                        ? violation.trace().scenario()
                        : checked.get(checked.size() - 1);
                Shrinkable<Scenario<I>> origin = origins.get(failing);
                throw origin == null ? error : narrow(job, rule, new Failed<>(origin, error));
            }
        }
    }

    /** Shrinks in memory if the failure shows there, and otherwise on Spark, for as long as the budget lasts. */
    private <O> AssertionError narrow(Job<I, O> job, Rule<I, O> rule, Failed<Scenario<I>> failed) {
        Optional<Failed<Scenario<I>>> inMemory =
                job.runsInMemory() ? ForAll.attempt(failed.input(), inMemory(job, rule)) : Optional.empty();
        if (inMemory.filter(failed::isLike).isPresent()) {
            return ForAll.shrink(inMemory.get(), inMemory(job, rule), SHRINKING);
        }
        AssertionError smallest = ForAll.shrink(failed, scenario -> rule.check(spark.run(job, scenario)), SHRINKING);
        return smallest instanceof Violation violation && job.runsInMemory()
                ? violation.noting("Only real Spark shows this. Look at the wiring, and at what keys or tasks share.")
                : smallest;
    }

    private static <I, O> Consumer<Scenario<I>> inMemory(Job<I, O> job, Rule<I, O> rule) {
        return scenario -> rule.check(InMemoryEngine.inMemory().run(job, scenario));
    }
}

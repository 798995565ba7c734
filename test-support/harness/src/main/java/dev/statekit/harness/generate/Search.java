package dev.statekit.harness.generate;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.spark.SparkEngine;
import java.time.Duration;

/**
 * Looks for a scenario that breaks a rule, and throws the smallest. It works from plain JUnit. It adds to the scenarios
 * what the job and the rule need, such as the job's lateness or replays, and fails if the rule was still never put to
 * the test.
 *
 * <pre>{@code
 * Search.over(scenarios).inMemory(job, 1000, Rules.replaysChangeNothing());
 * Search.over(scenarios).onSpark(job, 200, Rules.replaysChangeNothing());
 * }</pre>
 */
public final class Search<I> {
    private final Scenarios<I> scenarios;
    private final long seed;
    private final SparkEngine spark;
    private final int schedules;
    private final Duration shrinking;

    private Search(Scenarios<I> scenarios, long seed, SparkEngine spark, int schedules, Duration shrinking) {
        this.scenarios = scenarios;
        this.seed = seed;
        this.spark = spark;
        this.schedules = schedules;
        this.shrinking = shrinking;
    }

    public static <I> Search<I> over(Scenarios<I> scenarios) {
        return new Search<>(scenarios, 1, SparkEngine.realSpark(), 4, Duration.ofSeconds(30));
    }

    public Search<I> seed(long other) {
        return new Search<>(scenarios, other, spark, schedules, shrinking);
    }

    /** For a {@code SparkSession} of your own, or a number of partitions. */
    public Search<I> using(SparkEngine other) {
        return new Search<>(scenarios, seed, other, schedules, shrinking);
    }

    /** How many orders of batches, restarts and waits real Spark tries; 4 unless set. Each costs a query. */
    public Search<I> schedules(int count) {
        ForAll.requireSome(count);
        return new Search<>(scenarios, seed, spark, count, shrinking);
    }

    /** How long to look for a smaller failure; 30 s unless set. It affects the report, never the verdict. */
    public Search<I> shrinkingFor(Duration budget) {
        return new Search<>(scenarios, seed, spark, schedules, budget);
    }

    public <O> void inMemory(Job<I, O> job, int count, Rule<I, O> rule) {
        new MemoryHunt<>(job, rule, seed, shrinking).search(scenarios, count);
    }

    /** Scenarios share queries where that is sound. Otherwise each takes about a second, and the search says so. */
    public <O> void onSpark(Job<I, O> job, int count, Rule<I, O> rule) {
        new SparkHunt<>(job, rule, seed, shrinking, spark, schedules).search(scenarios, count);
    }
}

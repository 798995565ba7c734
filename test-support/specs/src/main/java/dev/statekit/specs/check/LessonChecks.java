package dev.statekit.specs.check;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.memory.InMemoryEngine;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.spark.SparkEngine;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/** The base of every lesson's checks. One instance runs one check. */
@ExtendWith(JUnitChecks.class)
@TestMethodOrder(JUnitChecks.InOrder.class)
public abstract class LessonChecks {
    /** How many scenarios a property runs in memory. */
    protected static final int IN_MEMORY = 1000;

    /** How many scenarios a property runs on real Spark. */
    protected static final int ON_SPARK = 200;

    private static final int THROUGH_THE_WIRING = 8;

    private final Map<String, Integer> work = new LinkedHashMap<>();
    private long seed;

    protected LessonChecks() {}

    /** Differs between checks, and is the same whenever this check runs with the same course seed. */
    protected final long seed() {
        return seed;
    }

    /** Notes work done, for the line that a passing check prints: {@code count(3, "crash points")}. */
    protected final void count(int amount, String what) {
        work.merge(what, amount, Integer::sum);
    }

    protected final <I, O> void example(Job<I, O> job, Scenario<I> scenario, Rule<I, O> rule) {
        exampleThroughTheWiring(bare(job), scenario, rule);
    }

    /** In memory, on Spark's own operators. It starts Spark. */
    protected final <I, O> void exampleThroughTheWiring(Job<I, O> job, Scenario<I> scenario, Rule<I, O> rule) {
        rule.check(InMemoryEngine.inMemory().run(job, scenario));
    }

    protected final <I, O> void exampleOnSpark(Job<I, O> job, Scenario<I> scenario, Rule<I, O> rule) {
        rule.check(SparkEngine.realSpark().run(job, scenario));
    }

    protected final <I, O> void inMemory(Job<I, O> job, Scenarios<I> scenarios, int count, Rule<I, O> rule) {
        search(scenarios).inMemory(bare(job), count, rule);
        count(count, "scenarios in memory");
    }

    protected final <I, O> void onSpark(Job<I, O> job, Scenarios<I> scenarios, Rule<I, O> rule) {
        // A lesson's wiring must do what its function does, so a rule's second run can do without it.
        Job<I, O> bare = bare(job);
        Rule<I, O> quickly = trace ->
                rule.check(trace.rerunBy(other -> InMemoryEngine.inMemory().run(bare, other)));
        if (job instanceof StructuredJob) {
            search(scenarios.withoutBursts()).inMemory(job, THROUGH_THE_WIRING, quickly);
            count(THROUGH_THE_WIRING, "scenarios through the wiring");
        }
        // Each schedule costs seconds, so there is one: busy if the scenarios can be, and on two partitions.
        search(scenarios).schedules(1).onSpark(job, ON_SPARK, quickly);
        count(ON_SPARK, "scenarios on real Spark");
    }

    private static <I, O> Job<I, O> bare(Job<I, O> job) {
        return job instanceof StructuredJob<?, I, ?, O> structured ? structured.withoutWiring() : job;
    }

    private <I> Search<I> search(Scenarios<I> scenarios) {
        return Search.over(scenarios).seed(seed++).shrinkingFor(Duration.ofSeconds(5));
    }

    final void begin(GradedCheck check, long courseSeed) {
        // Neighbouring seeds give java.util.Random similar first draws, so spread them.
        seed = new SplittableRandom(31 * courseSeed + check.name().hashCode()).nextLong();
    }

    final String work() {
        return work.entrySet().stream()
                .map(entry -> String.format(Locale.ROOT, "%,d %s", entry.getValue(), entry.getKey()))
                .collect(Collectors.joining(", "));
    }
}

package dev.statekit.harness;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.harness.RandomQueries.Shape;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.job.QueryJob;
import dev.statekit.harness.rules.TraceAssert;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.spark.SparkEngine;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Random queries give equal traces on both engines. Where scenarios share a query, real Spark must give the sum of what
 * each gives alone in memory; where it does not, each runs alone on Spark and is compared here.
 */
class QueryConformanceTest {
    private static final Scenarios<Object> SCENARIOS = Scenarios.of(Ping::of, Ping::of)
            .lateness(Duration.ofSeconds(3))
            .around(Duration.ofSeconds(4), Duration.ofSeconds(10))
            .withoutBursts()
            .withRedeliveries()
            .withLateRows()
            .withRestarts()
            .withReplays()
            .withClockMoves()
            .withBusyStreams();

    @Test
    void theEnginesAgreeOnTwoHundredScenarios() {
        agree(200, 25, 1);
    }

    @Test
    @Tag("soak")
    void theEnginesAgreeOnTwentyThousandScenarios() {
        agree(20_000, 200, 1000);
    }

    private static void agree(int count, int packSize, long firstSeed) {
        Map<String, Integer> seen = new TreeMap<>();
        for (long seed = firstSeed; seen.getOrDefault("scenarios", 0) < count; seed++) {
            Shape shape = List.of(Shape.values()).get((int) (seed % Shape.values().length));
            QueryJob<Object, Row> job = RandomQueries.draw(shape, seed);
            SparkEngine spark = realSpark().partitions(shape == Shape.LIMIT ? 1 : 1 + (int) (seed % 2));
            // All of a limit's rows affect one another.
            List<Scenario<Object>> pack = SCENARIOS.pack(shape == Shape.LIMIT ? 1 : packSize, seed).stream()
                    .map(seed % 3 == 0 ? Scenario::thenEnd : UnaryOperator.identity())
                    .toList();
            (seed % 5 == 0 ? spark.rocksDb() : spark).runPacked(job, pack, onSpark -> {
                TraceAssert.assertThat(inMemory().run(job, onSpark.scenario())).isTheSameAs(onSpark);
                note(onSpark, shape, seen);
            });
        }
        System.out.println("Query conformance: " + seen);
        assertThat(seen).containsKeys("IDLE", "REPLAY", "restart", "late", "held back");
        assertThat(seen)
                .containsKeys(Stream.of(Shape.values())
                        .map(shape -> "rows of " + shape)
                        .toArray(String[]::new));
    }

    private static void note(Trace<Object, Row> trace, Shape shape, Map<String, Integer> seen) {
        Set<String> here = new HashSet<>(Set.of("scenarios"));
        for (BatchTrace<Object, Row> batch : trace.batches()) {
            here.add(batch.kind().name());
            here.add(batch.late().isEmpty() ? "scenarios" : "late");
            here.add(batch.output().isEmpty() ? "scenarios" : "rows of " + shape);
            here.add(batch.slowestInput().isEmpty() ? "scenarios" : "held back");
        }
        here.add(trace.scenario().steps().contains(new Step.Restart<>()) ? "restart" : "scenarios");
        here.forEach(what -> seen.merge(what, 1, Integer::sum));
    }
}

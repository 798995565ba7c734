package com.example;

import static com.example.Sales.ANY;
import static com.example.Sales.counted;
import static com.example.Sales.job;
import static com.example.Sales.violationOf;
import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.rules.TraceAssert.assertThat;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.statekit.harness.generate.Draft;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.Timeouts;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function3;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.State;
import org.apache.spark.streaming.StateSpec;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Wrong jobs, and searches that prove nothing. None may pass. */
@SuppressWarnings("deprecation") // DStreams.
class WrongCodeFailsTest {

    @Test
    void stateRulesSeeDeduplicationInTheWiring() {
        var job = job(Sales::count)
                .eventTime("at", ofSeconds(10))
                .timeouts(Timeouts.NONE)
                .wiredAs(
                        sales -> counted(sales.withWatermark("at", "10 seconds").dropDuplicates("id")));
        Trace<Sale, String> trace = realSpark()
                .run(
                        job,
                        Scenario.ofBatches(IntStream.range(0, 12)
                                        .mapToObj(minute -> List.of(Sale.of("a", 60L * (minute + 2), 1)))
                                        .toList())
                                .withoutIdleBatches());

        assertTrue(violationOf(() -> assertThat(trace).obeys(Rules.stateIsBounded()))
                .getMessage()
                .contains("dropDuplicates holds"));
        violationOf(() -> assertThat(trace).obeys(Rules.idleStateIsEvicted(ofMinutes(3))));
    }

    @Test
    void aSearchForBoundedStateMakesItsOwnSteadyLoad() {
        var keepsEveryId = job(
                (shop, sales, state) -> {
                    sales.forEachRemaining(sale -> state.update((state.exists() ? state.get() : "") + sale.getId()));
                    return List.<String>of().iterator();
                },
                Encoders.STRING(),
                Encoders.STRING());

        violationOf(() -> Search.over(ANY.upToBatches(1)).inMemory(keepsEveryId, 1, Rules.stateIsBounded()));
        Search.over(ANY).inMemory(job(Sales::count), 200, Rules.stateIsBounded());
    }

    @Test
    void theReplayRuleGetsReplays() {
        var random = job(
                (shop, sales, state) -> List.of(shop + "=" + UUID.randomUUID()).iterator());

        violationOf(() -> Search.over(ANY).inMemory(random, 50, Rules.replaysChangeNothing()));
        violationOf(() ->
                Search.over(ANY).inMemory(random, 50, trace -> assertThat(trace).obeys(Rules.replaysChangeNothing())));
        assertThat(inMemory().run(random, Scenario.of(Sale.of("a", 0, 1)))).obeys(Rules.replaysChangeNothing());
    }

    @Test
    void scenariosTakeTheJobsLateness() {
        long[] late = {0};
        Rule<Sale, String> countLate = trace ->
                trace.batches().forEach(batch -> late[0] += batch.late().size());

        Search.over(ANY).inMemory(job(Sales::count).eventTime("at", ofSeconds(1)), 200, countLate);
        assertEquals(0, late[0], "no late rows were asked for");
        Search.over(ANY.withLateRows()).inMemory(job(Sales::count).eventTime("at", ofHours(900)), 200, countLate);
        assertTrue(late[0] > 20, "late rows were asked for, and there were " + late[0]);
    }

    @Test
    void scenariosReachATimeoutThatTheyWereNotToldOf() {
        var failsOnTimeout = job((shop, sales, state) -> {
                    state.update(1L / (state.hasTimedOut() ? 0 : 1));
                    state.setTimeoutDuration(Duration.ofDays(3000).toMillis());
                    return List.of(shop + "=1").iterator();
                })
                .processingTime();

        violationOf(() -> Search.over(ANY).inMemory(failsOnTimeout, 100, Rules.restartsChangeNothing()));
    }

    @Test
    void aDStreamsTimeoutOfAnHourIsReached() {
        Function3<String, Optional<Long>, State<Long>, String> updatesAlways = (key, one, state) -> {
            state.update(1L);
            return key;
        };
        var job = Job.mapWithState(
                (String word) -> new Tuple2<>(word, 1L),
                StateSpec.function(updatesAlways).timeout(Durations.minutes(60)));

        String report = violationOf(() -> Search.over(Scenarios.of(Draft::key).withQuietSpells())
                        .inMemory(job, 50, Rules.idleStateIsEvicted(ofMinutes(61))))
                .getMessage();
        assertTrue(report.lines().count() < 40, report);
    }

    @Test
    void aSearchThatNeverTestsItsRuleFails() {
        var silent = job((shop, sales, state) -> List.<String>of().iterator());

        AssertionError error = assertThrows(
                AssertionError.class, () -> Search.over(ANY).inMemory(silent, 50, Rules.restartsChangeNothing()));
        assertTrue(error.getMessage().contains("In no scenario did the job give a row"), error::getMessage);
    }

    @Test
    void realSparkTriesSeveralSchedulesBusyAndNot() {
        Set<List<Object>> schedules = new HashSet<>();
        Set<Boolean> idle = new HashSet<>();

        Search.over(ANY.withBusyStreams()).onSpark(job(Sales::count), 8, trace -> {
            idle.add(trace.scenario().idleBatches());
            schedules.add(List.of(trace.scenario().events().stream()
                    .map(Sale::getAt)
                    .max(Instant::compareTo)
                    .orElseThrow()
                    .toEpochMilli()));
        });
        assertEquals(Set.of(true, false), idle);
        assertTrue(schedules.size() > 2);
    }

    @Test
    void aNullListIsNotAnEmptyOne() {
        var job = job(
                (shop, sales, state) -> List.of(new Shipment()).iterator(),
                Encoders.LONG(),
                Encoders.bean(Shipment.class));
        Shipment empty = new Shipment();
        empty.setExtras(List.of());
        Trace<Sale, Shipment> trace = inMemory().run(job, Scenario.of(Sale.of("a", 0, 1)));

        assertThat(trace).emits(new Shipment());
        violationOf(() -> assertThat(trace).emits(empty));
    }

    /** Equal whatever its letter case, which Spark never asks. */
    public static final class Name {
        private String text;

        public String getText() {
            return text;
        }

        public void setText(String text) {
            this.text = text;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Name that && text.equalsIgnoreCase(that.text);
        }

        @Override
        public int hashCode() {
            return text.length();
        }
    }

    @Test
    void keysAreGroupedAsOnSpark() {
        Scenario<Sale> zeros = Scenario.of(
                        Sale.of("a", 0, 0.0), Sale.of("A", 0, -0.0), Sale.of("b\ud800", 0, Double.NaN))
                .thenBatch(Sale.of("A", 1, -0.0), new Sale(null, "n", Scenario.START, Double.NaN))
                .thenBatch(Sale.of("a", 2, -0.0), Sale.of("b?", 2, 0.0), new Sale(null, "m", Scenario.START, 1));

        agree(zeros, Sale::getAmount, Encoders.DOUBLE());
        agree(zeros, Sale::getShop, Encoders.STRING());
        agree(zeros, sale -> new Tuple2<>(1, sale.getAmount()), Encoders.tuple(Encoders.INT(), Encoders.DOUBLE()));
        agree(
                zeros,
                sale -> {
                    Name name = new Name();
                    name.setText(String.valueOf(sale.getShop()));
                    return name;
                },
                Encoders.bean(Name.class));
    }

    private static <K> void agree(Scenario<Sale> scenario, MapFunction<Sale, K> key, Encoder<K> keys) {
        var job = Job.<K, Sale, Long, String>flatMapGroups((any, sales, state) -> Sales.count("", sales, state))
                .keyedBy(key)
                .encodedAs(keys, Encoders.bean(Sale.class), Encoders.LONG(), Encoders.STRING());
        assertThat(inMemory().run(job, scenario)).isTheSameAs(realSpark().run(job, scenario));
    }

    @Test
    void aFaultInTheWiringShowsInBothRunsOfARule() {
        var newNameAtEachStart = job(Sales::count).wiredAs(sales -> {
            String start = UUID.randomUUID().toString();
            return counted(sales).map((MapFunction<String, String>) row -> row + start, Encoders.STRING());
        });
        Trace<Sale, String> trace = realSpark()
                .run(newNameAtEachStart, Scenario.of(Sale.of("a", 0, 1)).thenRestart());

        violationOf(() -> assertThat(trace).obeys(Rules.restartsChangeNothing()));
    }
}

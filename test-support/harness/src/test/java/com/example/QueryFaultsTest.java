package com.example;

import static com.example.Sales.violationOf;
import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.rules.TraceAssert.assertThat;
import static dev.statekit.harness.scenario.Times.second;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.window;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.QueryJob;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.streaming.OutputMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The commonest faults of streaming queries, each beside its mended form. */
class QueryFaultsTest {
    private static final Encoder<Click> CLICK = Encoders.bean(Click.class);
    private static final String IN_RANGE = "page = target and at between shown and shown + interval 20 seconds";

    private final Search<Click> clicks =
            Search.over(Scenarios.of(Click::from).withRedeliveries().withRestarts());
    private final Search<Object> both = Search.over(Scenarios.of(Advert::from, Click::from));

    private static QueryJob<Click, Row> query(Function<Dataset<Click>, Dataset<Row>> query) {
        return Job.query(CLICK, events -> query.apply(events.withWatermark("at", "10 seconds")));
    }

    private static QueryJob<Click, Row> perMinute(String aggregate) {
        return query(events ->
                events.groupBy(window(col("at"), "1 minute"), col("page")).agg(expr(aggregate)));
    }

    private static QueryJob<Object, Row> join(String condition, String kind, boolean bothWatermarks) {
        return Job.query(
                Encoders.bean(Advert.class),
                CLICK,
                (adverts, events) -> (bothWatermarks ? adverts.withWatermark("shown", "10 seconds") : adverts)
                        .join(events.withWatermark("at", "10 seconds"), expr(condition), kind));
    }

    private static void shrinksTo(int events, String words, Executable search) {
        Violation found = violationOf(search);
        assertTrue(found.getMessage().replace('\n', ' ').contains(words), found::getMessage);
        assertTrue(found.trace().scenario().events().size() <= events, found::getMessage);
    }

    @Test
    void theQueryOfTheGuide() {
        var job = Job.query(
                        Encoders.bean(Click.class),
                        events -> events.withWatermark("at", "10 seconds")
                                .dropDuplicatesWithinWatermark("id")
                                .groupBy(window(col("at"), "1 minute"), col("page"))
                                .count())
                .outputMode(OutputMode.Update());

        clicks.inMemory(job, 200, Rules.restartsChangeNothing());
        clicks.inMemory(job, 50, Rules.streamEqualsBatch());
        clicks.schedules(1).onSpark(job, 50, Rules.enginesAgree());
    }

    @Test
    void deduplicationThatNeverForgets() {
        var forever = query(events -> events.dropDuplicates("id").toDF());
        var mended = query(events -> events.dropDuplicatesWithinWatermark("id").toDF());
        Rule<Click, Row> forgets = Rules.idleStateIsEvicted(Duration.ofSeconds(10));

        shrinksTo(2, "dropDuplicates last wrote the row e", () -> clicks.inMemory(forever, 50, forgets));
        shrinksTo(16, "What grows most is dropDuplicates", () -> clicks.inMemory(forever, 1, Rules.stateIsBounded()));
        clicks.inMemory(mended, 50, forgets.and(Rules.stateIsBounded()).and(Rules.streamEqualsBatch()));
    }

    @Test
    void aJoinThatKeepsEverything() {
        Rule<Object, Row> forgets = Rules.idleStateIsEvicted(Duration.ofSeconds(21));

        shrinksTo(3, "join last wrote", () -> both.inMemory(join("page = target", "inner", true), 50, forgets));
        shrinksTo(32, "Click[", () -> both.inMemory(join("page = target", "inner", true), 1, Rules.stateIsBounded()));
        both.inMemory(join(IN_RANGE, "inner", true), 50, forgets.and(Rules.stateIsBounded()));
    }

    @Test
    void anOuterJoinWithOneWatermark() {
        shrinksTo(1, "id=null", () -> both.inMemory(join(IN_RANGE, "leftOuter", false), 50, Rules.streamEqualsBatch()));
        both.inMemory(
                join(IN_RANGE, "leftOuter", true),
                50,
                Rules.<Object, Row>streamEqualsBatch()
                        .and(Rules.restartsChangeNothing())
                        .and(Rules.onTimeRowsAreKept()));
    }

    @Test
    void arrivalOrderTakenForTimeOrder() {
        for (String wrong : List.of("first(id)", "collect_list(id)")) {
            shrinksTo(
                    2,
                    "Arrival order",
                    () -> clicks.inMemory(perMinute(wrong), 50, Rules.arrivalOrderChangesNothing()));
        }
        for (String mended : List.of("min_by(id, struct(at, id))", "sort_array(collect_list(id))")) {
            clicks.inMemory(perMinute(mended), 50, Rules.arrivalOrderChangesNothing());
        }
    }

    @Test
    void arrivalOrderInUpdateModeAndWithNoWatermark() {
        for (OutputMode mode : List.of(OutputMode.Update(), OutputMode.Complete())) {
            Function<String, Job<Click, Row>> totals = aggregate -> Job.query(
                            CLICK, events -> events.groupBy("page").agg(expr(aggregate)))
                    .outputMode(mode);

            shrinksTo(
                    2,
                    "Arrival order",
                    () -> clicks.inMemory(totals.apply("first(id)"), 30, Rules.arrivalOrderChangesNothing()));
            clicks.inMemory(totals.apply("count(*)"), 30, Rules.arrivalOrderChangesNothing());
        }
    }

    @Test
    void theFasterInputClosesTheSlowerOnesRows() {
        var job = join(IN_RANGE, "inner", true).setting("spark.sql.streaming.multipleWatermarkPolicy", "max");

        shrinksTo(2, "join dropped", () -> both.inMemory(job, 200, Rules.onTimeRowsAreKept()));
    }

    @Test
    void aWatermarkShorterThanTheSourcePromises() {
        var job = query(events -> events.dropDuplicatesWithinWatermark("id").toDF());

        shrinksTo(
                2, "less than 11 s", () -> clicks.inMemory(job, 100, Rules.onTimeRowsAreKept(Duration.ofSeconds(11))));
        clicks.inMemory(job, 100, Rules.onTimeRowsAreKept(Duration.ofSeconds(10)));
    }

    @Test
    void whatSparkDrawsAnewIsDrawnAnew() {
        Scenario<Click> scenario = Scenario.of(new Click("1", "a", second(0))).thenReplay();
        var atEachStart = query(events -> events.select(expr("'" + UUID.randomUUID() + "'")));
        var now = query(events -> events.select(expr("unix_millis(current_timestamp())")));

        for (var job : List.of(query(events -> events.select(expr("uuid()"))), atEachStart)) {
            violationOf(() -> assertThat(inMemory().run(job, scenario)).obeys(Rules.replaysChangeNothing()));
        }
        assertThat(inMemory()
                        .run(now, scenario.thenWait(Duration.ofSeconds(3)).thenBatch(new Click("2", "a", second(0)))))
                .emits(
                        RowFactory.create(second(0).toEpochMilli()),
                        RowFactory.create(second(3).toEpochMilli()));
    }

    @Test
    void aFunctionRemembersNothingFromBatchToBatch() {
        Set<String> seen = new HashSet<>();
        var job = Job.query(Encoders.STRING(), words -> words.filter((FilterFunction<String>) seen::add));

        assertThat(inMemory().run(job, Scenario.of("a", "a").thenBatch("a"))).emits("a", "a");
    }

    @Test
    void aFaultThatNeedsTwoPartitions() {
        var job = Job.query(
                Encoders.STRING(),
                words -> words.mapPartitions(
                        (MapPartitionsFunction<String, String>) some -> {
                            Set<String> once = new HashSet<>();
                            some.forEachRemaining(once::add);
                            return once.iterator();
                        },
                        Encoders.STRING()));

        assertThat(inMemory().run(job, Scenario.of("a", "a"))).emits("a");
        assertThat(realSpark().partitions(2).rocksDb().run(job, Scenario.of("a", "a")))
                .emits("a", "a");
    }

    @Test
    void whatSparkRefusesIsRefused() {
        var noWatermark = Job.query(CLICK, events -> events.groupBy("page").count());
        var limited = query(events -> events.limit(1).toDF());

        assertTrue(violationOf(() -> clicks.inMemory(noWatermark, 1, Rules.restartsChangeNothing()))
                .getMessage()
                .contains("STREAMING_OUTPUT_MODE"));
        assertTrue(
                assertThrows(IllegalStateException.class, () -> clicks.inMemory(limited, 1, Rules.streamEqualsBatch()))
                        .getMessage()
                        .contains("a limit"));
    }

    @Test
    void theLastWindowStaysOpenUntilTheWatermarkReachesItsEnd() {
        var job = query(
                events -> events.groupBy(window(col("at"), "1 minute")).count().select("count"));
        Scenario<Click> scenario = Scenario.of(new Click("1", "a", second(5)));

        for (Engine engine : List.of(inMemory(), realSpark())) {
            assertThat(engine.run(job, scenario.thenWatermark(second(59))))
                    .emits()
                    .holdsEntries("aggregate", 1);
            assertThat(engine.run(job, scenario.thenRestart().thenWatermark(second(60))))
                    .emits(RowFactory.create(1L))
                    .holdsStateFor();
        }
    }

    @Test
    void aQuietInputHoldsAnOuterJoinUp() {
        var job = join(IN_RANGE, "leftOuter", true);
        Scenario<Object> scenario =
                Scenario.<Object>of(new Advert("a", second(0))).thenBatch(new Advert("b", second(3600)));

        for (Engine engine : List.of(inMemory(), realSpark())) {
            Trace<Object, Row> trace = engine.run(job, scenario);
            assertThat(trace).emits().holdsEntries("join", 2);
            assertEquals(Optional.of("Click.at"), trace.last().slowestInput());
        }
        assertEquals(
                1,
                inMemory()
                        .run(job, scenario.thenBatch(new Click("1", "c", second(3600))))
                        .output()
                        .size());
    }
}

package com.example;

import static com.example.Sales.ANY;
import static com.example.Sales.counted;
import static com.example.Sales.job;
import static com.example.Sales.violationOf;
import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.rules.TraceAssert.assertThat;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static java.time.Duration.ofSeconds;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.window;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.trace.Trace;
import java.sql.Date;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** Right jobs of awkward shapes. None may fail. */
@SuppressWarnings("deprecation") // DStreams.
class RightCodePassesTest {
    /** Batch 2 has two rows in a window that has closed, one behind the watermark in an open window, and one to filter. */
    private static final Scenario<Sale> LATE = Scenario.of(
                    Sale.of("a", 5, 1), Sale.of("a", 100, 1), Sale.of("x", 900, -1))
            .thenBatch(Sale.of("a", 6, 1), Sale.of("a", 7, 1), Sale.of("a", 70, 1), Sale.of("x", 1, -1));

    private static List<String> late(Trace<Sale, ?> trace) {
        return trace.batches().stream()
                .flatMap(batch -> batch.late().stream())
                .map(Sale::getId)
                .toList();
    }

    private static Dataset<String> text(Dataset<Row> rows, String columns) {
        return rows.select(expr("concat_ws('=', " + columns + ")")).as(Encoders.STRING());
    }

    @Test
    void bothRunsOfARuleGoThroughTheWiring() {
        var oddCounts =
                job(Sales::count).wiredAs(sales -> counted(sales).filter("substring_index(value, '=', -1) % 2 = 1"));

        Search.over(ANY.withRestarts()).onSpark(oddCounts, 40, Rules.restartsChangeNothing());
    }

    @Test
    void aFilterBeforeTheWatermark() {
        var job = job(Sales::count)
                .eventTime("at", ofSeconds(10))
                .wiredAs(sales -> counted(
                        sales.filter("amount > 0").withWatermark("at", "10 seconds"),
                        OutputMode.Append(),
                        GroupStateTimeout.EventTimeTimeout()));
        Trace<Sale, String> trace = realSpark().run(job, LATE);

        assertThat(trace).emits("a=2");
        assertEquals(Times.second(90).toEpochMilli(), trace.last().watermark());
        assertEquals(List.of("a6", "a7", "a70"), late(trace));
    }

    @Test
    void lateRowsOfAWindowWhoseTimeIsParsed() {
        var job = job(Sales::count)
                .wiredAs(sales -> text(
                        sales.filter("amount > 0")
                                .select(expr("to_json(struct(shop, at)) as json"))
                                .selectExpr("from_json(json, 'shop string, at timestamp') as sale")
                                .select("sale.*")
                                .withWatermark("at", "10 seconds")
                                .groupBy(window(col("at"), "1 minute"), col("shop"))
                                .count(),
                        "shop, count"));
        Trace<Sale, String> trace = realSpark().run(job, LATE.thenBatch(Sale.of("b", 200, 1)));

        assertThat(trace).emits("a=1", "a=2");
        assertEquals(List.of("a6", "a7"), late(trace));
    }

    @Test
    void aJoinOfTwoStreams() {
        var job = job(Sales::count).eventTime("at", ofSeconds(10)).wiredAs(sales -> {
            Dataset<Sale> timed = sales.withWatermark("at", "10 seconds");
            return text(
                    timed.as("l")
                            .join(
                                    timed.as("r"),
                                    expr("l.shop = r.shop and r.at > l.at and r.at < l.at + interval 2 minutes")),
                    "l.id, r.id");
        });
        Trace<Sale, String> trace = realSpark().run(job, LATE);

        assertThat(trace).emits("a5=a100");
        assertEquals(List.of("a6", "a7", "a70", "x1"), late(trace));
    }

    @Test
    void theWiringShowsItsOutputMode() {
        Scenario<Sale> twice = Scenario.of(Sale.of("a", 0, 1)).thenBatch(Sale.of("b", 1, 1));
        var job = job(Sales::count);

        assertThat(realSpark()
                        .run(
                                job.wiredAs(
                                        sales -> counted(sales, OutputMode.Update(), GroupStateTimeout.NoTimeout())),
                                twice))
                .emits("a=1", "b=1");
        assertThat(realSpark()
                        .run(
                                job.wiredAs(sales ->
                                        text(sales.groupBy("shop").count().orderBy("shop"), "shop, count")),
                                twice))
                .emits("a=1", "a=1", "b=1");
    }

    @Test
    void rowsAreComparedByContentAtAnyDepth() {
        var job = job(
                (shop, sales, state) ->
                        List.of(new Tuple2<>(sales.next(), new byte[] {1})).iterator(),
                Encoders.LONG(),
                Encoders.tuple(Encoders.bean(Sale.class), Encoders.BINARY()));
        Trace<Sale, Tuple2<Sale, byte[]>> trace =
                inMemory().run(job, Scenario.of(Sale.of("a", 0, 1)).thenReplay());

        assertThat(trace).obeys(Rules.replaysChangeNothing()).emits(new Tuple2<>(Sale.of("a", 0, 1), new byte[] {1}));
        violationOf(() -> assertThat(trace).emits(new Tuple2<>(Sale.of("a", 0, 1), new byte[] {2})));
    }

    static StructuredJob<String, Sale, Long, Double> sums() {
        return job(
                (shop, sales, state) -> {
                    double sum = 0;
                    while (sales.hasNext()) {
                        sum += sales.next().getAmount();
                    }
                    return List.of(sum).iterator();
                },
                Encoders.LONG(),
                Encoders.DOUBLE());
    }

    @Test
    void aSumOfDoublesMayComeInAnotherOrder() {
        Search.over(ANY).inMemory(sums(), 300, Rules.orderWithinABatchChangesNothing());
        violationOf(() -> assertThat(inMemory().run(sums(), Scenario.of(Sale.of("a", 0, 1))))
                .emits(1.000000001));
    }

    @Test
    void kryoStateAndSqlDates() {
        var job = job(
                (shop, sales, state) -> {
                    Shipment shipment = state.exists() ? state.get() : new Shipment();
                    shipment.setDay(state.exists() ? shipment.getDay() : Date.valueOf("1500-03-01"));
                    state.update(shipment);
                    return List.of(shipment.getDay()).iterator();
                },
                Encoders.kryo(Shipment.class),
                Encoders.DATE());
        Scenario<Sale> twice = Scenario.of(Sale.of("a", 0, 1)).thenBatch(Sale.of("a", 1, 1));

        assertThat(realSpark().run(job, twice)).emits(Date.valueOf("1500-03-01"), Date.valueOf("1500-03-01"));
        assertThat(inMemory().run(job, twice)).emits(Date.valueOf("1500-03-01"), Date.valueOf("1500-03-01"));
    }

    @Test
    void dstreamTestsInParallelTakeTurns() throws Exception {
        Function2<List<Long>, Optional<Long>, Optional<Long>> add =
                (ones, total) -> Optional.of(total.orElse(0L) + ones.size());
        var job = Job.updateStateByKey((String word) -> new Tuple2<>(word, 1L), add);
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            List<Future<Trace<String, Tuple2<String, Long>>>> runs = Stream.of("a", "b", "c")
                    .map(word -> threads.submit(() ->
                            realSpark().run(job, Scenario.of(word).thenRestart().thenBatch(word))))
                    .toList();
            for (var run : runs) {
                assertEquals(2L, run.get().last().output().get(0)._2());
            }
        } finally {
            threads.shutdown();
        }
    }
}

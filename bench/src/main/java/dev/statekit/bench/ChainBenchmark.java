package dev.statekit.bench;

import dev.statekit.harness.internals.context.Scratch;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.GroupState;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StreamingQuery;

/** Lesson 08's answer beside the recipe that it mends, as real queries over five million events on 10,000 keys. */
final class ChainBenchmark {
    private static final int BATCH = 250_000;
    private static final int WARM_UP = 4;
    private static final int BATCHES = 20;

    List<Comparison> run(Bench bench) throws Exception {
        List<String> flags = List.of("-Xmx2g", "-XX:+UseParallelGC");
        return List.of(Comparison.atLeast(
                2,
                "Lesson 08's answer over 5 million events, against the recipe",
                bench.figuresOf(flags, ChainBenchmark.class, "answer")[0],
                bench.figuresOf(flags, ChainBenchmark.class, "recipe")[0],
                "events/s"));
    }

    public static void main(String[] side) throws Exception {
        Bench.print(
                eventsPerSecond(side[0].equals("answer") ? (ChainStep) Bench.answer("08") : ChainBenchmark::recipe));
        System.exit(0);
    }

    /** Each batch covers a minute, shuffled; the lateness is ten seconds. */
    private static double eventsPerSecond(ChainStep step) throws Exception {
        SparkSession spark = SparkSession.builder()
                .config(LocalSpark.conf().setMaster("local[*]").set("spark.sql.shuffle.partitions", "2"))
                .getOrCreate();
        Dataset<Event> events = spark.readStream()
                .format("rate-micro-batch")
                .option("rowsPerBatch", BATCH)
                .load()
                .selectExpr(
                        "concat('k', pmod(hash(value), 10000)) AS key",
                        "concat('e', value) AS id",
                        "'view' AS type",
                        "timestamp_millis(1772452800000 + value div " + BATCH
                                + " * 60000 + pmod(xxhash64(value), 60000)) AS at")
                .as(Encoders.bean(Event.class));
        CountDownLatch warm = new CountDownLatch(WARM_UP);
        CountDownLatch done = new CountDownLatch(WARM_UP + BATCHES);
        StreamingQuery query = step.chain(events, Duration.ofSeconds(10), Duration.ofSeconds(10))
                .writeStream()
                .option("checkpointLocation", Scratch.folder("chains").toString())
                .foreachBatch((VoidFunction2<Dataset<ChainedEvent>, Long>) (rows, id) -> {
                    rows.write().format("noop").mode("append").save();
                    warm.countDown();
                    done.countDown();
                })
                .start();
        await(warm, query);
        return BATCH * BATCHES / Bench.seconds(() -> await(done, query));
    }

    private static void await(CountDownLatch latch, StreamingQuery query) throws Exception {
        while (!latch.await(1, TimeUnit.SECONDS)) {
            if (query.exception().isDefined()) {
                throw query.exception().get();
            }
        }
    }

    /** Sorts each batch, draws a random ID for a new key, and never evicts. */
    private static Dataset<ChainedEvent> recipe(Dataset<Event> events, Duration gap, Duration lateness) {
        return events.groupByKey((MapFunction<Event, String>) Event::getKey, Encoders.STRING())
                .flatMapGroupsWithState(
                        ChainBenchmark::numberAtOnce,
                        OutputMode.Append(),
                        Encoders.bean(ChainedEvent.class),
                        Encoders.bean(ChainedEvent.class),
                        GroupStateTimeout.NoTimeout());
    }

    private static Iterator<ChainedEvent> numberAtOnce(
            String key, Iterator<Event> arrivals, GroupState<ChainedEvent> last) {
        List<Event> events = new ArrayList<>();
        arrivals.forEachRemaining(events::add);
        events.sort(Comparator.comparing(Event::getAt));
        String id = last.exists() ? last.get().getChainId() : UUID.randomUUID().toString();
        long position = last.exists() ? last.get().getPosition() : 0;
        List<ChainedEvent> rows = new ArrayList<>();
        for (Event event : events) {
            rows.add(ChainedEvent.of(event, id, ++position));
        }
        last.update(rows.get(rows.size() - 1));
        return rows.iterator();
    }
}

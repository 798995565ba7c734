package dev.statekit.harness.spark;

import dev.statekit.harness.engine.Query;
import dev.statekit.harness.internals.Feed;
import dev.statekit.harness.internals.SteppedQuery;
import dev.statekit.harness.job.Operator;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A Structured Streaming job on real Spark, across as many runs as its scenario has restarts. */
final class StructuredQuery<K, I, S, O> implements Query<I, O> {
    private final SparkSession spark;
    private final StructuredJob<K, I, S, O> job;
    private final Scenario<I> scenario;
    private final Feed<I> feed;
    private final Path checkpoint;
    private @Nullable SteppedQuery<O> run;
    private List<I> events = List.of();
    private int id = -1;
    private long clock;
    private long previousWatermark;
    private long watermark;

    StructuredQuery(SparkSession spark, StructuredJob<K, I, S, O> job, Scenario<I> scenario) {
        this.spark = spark;
        this.job = job;
        this.scenario = scenario;
        this.feed = new Feed<>(spark, job.input().encoder());
        this.checkpoint = LocalSpark.folderInRunningSpark("checkpoint");
    }

    @Override
    public Outcome<I, O> batch(List<I> batch, long now) {
        feed.add(batch);
        return trigger(batch, now).orElseThrow();
    }

    @Override
    public Optional<Outcome<I, O>> idle(long now) {
        return trigger(List.of(), now);
    }

    @Override
    public void stop() {
        if (run != null) {
            run.close();
            run = null;
        }
    }

    @Override
    public Outcome<I, O> replay() {
        SteppedQuery.loseCommit(checkpoint, id);
        return trigger(events, clock).orElseThrow();
    }

    @Override
    public void close() {
        stop();
        FileUtils.deleteQuietly(checkpoint.toFile());
    }

    private Optional<Outcome<I, O>> trigger(List<I> batch, long now) {
        clock = now;
        if (run == null) {
            Dataset<O> rows = job.wiring().orElse(this::wire).apply(feed.stream());
            OutputMode mode = job.operator() instanceof Operator.MapGroups ? OutputMode.Update() : OutputMode.Append();
            run = new SteppedQuery<>(
                    rows,
                    job.output(),
                    mode,
                    checkpoint,
                    job.operator() instanceof Operator.Transform ? LocalSpark.ROCKS_DB : Map.of());
        }
        SteppedQuery<O> query = run;
        return query.trigger(now).map(ran -> {
            if (ran.id() > id) {
                previousWatermark = watermark;
                job.eventTime().ifPresent(time -> requireWatermark(time.watermarkAfter(watermark, events), ran));
            }
            id = ran.id();
            events = batch;
            watermark = ran.watermark();
            return new Outcome<>(ran.clock(), watermark, late(ran), ran.output(), query.state(job.keys()));
        });
    }

    /** A wiring of the user's own could disagree with the job, and rules would then judge it by the wrong times. */
    private static void requireWatermark(long expected, SteppedQuery.Ran<?> ran) {
        if (ran.watermark() != expected) {
            throw new IllegalStateException("Spark's watermark is " + Times.show(ran.watermark()) + ", where the job's"
                    + " lateness gives " + Times.show(expected) + ". Check the wiring's withWatermark.");
        }
    }

    /** Spark only counts late rows. Its own watermark says which they were, and its count must agree. */
    private List<I> late(SteppedQuery.Ran<O> ran) {
        if (ran.droppedAsLate() == 0) {
            return List.of();
        }
        List<I> late = job.eventTime()
                .map(time -> events.stream()
                        .filter(event -> time.isLate(event, previousWatermark))
                        .toList())
                .orElse(List.of());
        if (late.size() != ran.droppedAsLate()) {
            throw new IllegalStateException("Spark dropped " + ran.droppedAsLate() + " rows as late, where the job's"
                    + " event time accounts for " + late.size() + ". Check the wiring's withWatermark.");
        }
        return late;
    }

    private Dataset<O> wire(Dataset<I> input) {
        Dataset<I> timed = job.eventTime()
                .map(time -> input.withWatermark(time.column(), time.lateness().toMillis() + " milliseconds"))
                .orElse(input);
        return job.operator()
                .apply(
                        job,
                        timed.groupByKey(job.keyFunction(), job.keys().encoder()),
                        job.initialState(scenario).map(this::grouped).orElse(null));
    }

    private KeyValueGroupedDataset<K, S> grouped(Map<K, S> initial) {
        List<Tuple2<K, S>> pairs = initial.entrySet().stream()
                .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
                .toList();
        return spark.createDataset(
                        pairs, Encoders.tuple(job.keys().encoder(), job.state().encoder()))
                .groupByKey(
                        (MapFunction<Tuple2<K, S>, K>) Tuple2::_1, job.keys().encoder())
                .mapValues(
                        (MapFunction<Tuple2<K, S>, S>) Tuple2::_2, job.state().encoder());
    }
}

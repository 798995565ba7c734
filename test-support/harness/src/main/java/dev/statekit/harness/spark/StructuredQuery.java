package dev.statekit.harness.spark;

import dev.statekit.harness.internals.context.Scratch;
import dev.statekit.harness.internals.engine.Query;
import dev.statekit.harness.internals.job.Operator;
import dev.statekit.harness.internals.job.StructuredDefinition;
import dev.statekit.harness.internals.spark.Feed;
import dev.statekit.harness.internals.spark.Provenance;
import dev.statekit.harness.internals.spark.StateReader;
import dev.statekit.harness.internals.spark.SteppedQuery;
import dev.statekit.harness.internals.spark.Wiring;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import dev.statekit.local.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.OutputMode;
import org.jspecify.annotations.Nullable;

/** A Structured Streaming job on real Spark, across as many runs as its scenario has restarts. */
final class StructuredQuery<I, O> implements Query<I, O> {
    private final StructuredDefinition<?, I, ?, O> job;
    private final Scenario<I> scenario;
    private final int partitions;
    private final Feed<I> feed;
    private final Path checkpoint = Scratch.folder("checkpoint");
    private final StateReader state;
    private @Nullable SteppedQuery<O> run;
    private List<I> events = List.of();
    private int id = -1;
    private long clock;
    private long previousWatermark;
    private long watermark;

    /** With no {@code partitions}, the input has one and the session says how many hold state. */
    StructuredQuery(SparkSession spark, StructuredDefinition<?, I, ?, O> job, Scenario<I> scenario, int partitions) {
        this.job = job;
        this.scenario = scenario;
        this.partitions = partitions;
        feed = new Feed<>(spark, job.input().encoder());
        state = new StateReader(job.keys(), job.operator instanceof Operator.Groups ? job.state() : null);
    }

    @Override
    public Outcome<I, O> batch(List<I> batch, long now) {
        deal(batch).forEach(feed::add);
        return trigger(batch, now).orElseThrow();
    }

    /** Each key's events take turns, so a scenario is cut in the same way alone and in a pack. */
    private List<List<I>> deal(List<I> batch) {
        if (partitions < 2) {
            return List.of(batch);
        }
        List<List<I>> hands =
                Stream.<List<I>>generate(ArrayList::new).limit(partitions).toList();
        Map<Object, Integer> turns = new HashMap<>();
        for (I event : batch) {
            int turn = turns.merge(job.keyOrNone(event), 1, Integer::sum) - 1;
            hands.get(turn % partitions).add(event);
        }
        return hands;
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
            run = start();
        }
        SteppedQuery<O> query = run;
        return query.trigger(now).map(ran -> {
            if (ran.id() > id) {
                previousWatermark = watermark;
            }
            id = ran.id();
            events = batch;
            watermark = ran.watermark();
            return new Outcome<>(ran.clock(), watermark, late(query, ran), ran.output(), state.read(query.plan(), id));
        });
    }

    private SteppedQuery<O> start() {
        Dataset<O> rows = job.wiring == null ? job.wire(feed.stream(), scenario) : job.wiring.apply(feed.stream());
        Wiring wiring = Wiring.of(rows);
        // Rules judge by the job's lateness, so a wiring with another one is not the job that they were given.
        if (job.timeColumn != null && !wiring.latenesses().contains(job.lateness)) {
            throw new IllegalStateException(
                    "The job's lateness is " + Times.show(job.lateness) + ", but its wiring has "
                            + (wiring.latenesses().isEmpty()
                                    ? "no withWatermark."
                                    : "a withWatermark of "
                                            + Times.show(wiring.latenesses().get(0)) + "."));
        }
        Map<String, String> settings = new HashMap<>(wiring.needsRocksDb() ? Settings.ROCKS_DB : Map.of());
        if (partitions > 0) {
            settings.put("spark.sql.shuffle.partitions", Integer.toString(partitions));
        }
        OutputMode mode = job.outputMode == null ? wiring.outputMode() : job.outputMode;
        return new SteppedQuery<>(rows, job.output(), mode, checkpoint, settings);
    }

    /** Spark only counts late rows. Where the events' own times account for that count, they say which they were. */
    private List<I> late(SteppedQuery<O> query, SteppedQuery.Ran<O> ran) {
        if (ran.droppedAsLate() == 0) {
            return List.of();
        }
        if (job.wiring == null || Wiring.of(query.rows()).onlyGroupsItsInput()) {
            Optional<List<I>> late = job.eventTime()
                    .map(time -> events.stream()
                            .filter(event -> time.isLate(event, previousWatermark))
                            .toList());
            if (late.isPresent() && late.get().size() == ran.droppedAsLate()) {
                return late.get();
            }
        }
        long[] lateFrom = Provenance.lateFrom(
                query.rows(), events.stream().map(job.input()::toRow).toList());
        return IntStream.range(0, events.size())
                .filter(i -> lateFrom[i] <= previousWatermark * 1000)
                .mapToObj(events::get)
                .toList();
    }
}

package dev.statekit.harness.spark;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.context.Scratch;
import dev.statekit.harness.internals.engine.Query;
import dev.statekit.harness.internals.job.EventTime;
import dev.statekit.harness.internals.job.StreamDefinition;
import dev.statekit.harness.internals.job.StructuredDefinition;
import dev.statekit.harness.internals.plan.Wiring;
import dev.statekit.harness.internals.spark.Feed;
import dev.statekit.harness.internals.spark.LoadedStores;
import dev.statekit.harness.internals.spark.StateReader;
import dev.statekit.harness.internals.spark.SteppedQuery;
import dev.statekit.harness.internals.spark.UsersSink;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.StateEntry;
import dev.statekit.harness.trace.StateSnapshot;
import dev.statekit.local.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A Structured Streaming job on real Spark, across as many runs as its scenario has restarts. */
final class StructuredQuery<I, O> implements Query<I, O> {
    private final StreamDefinition<I, O> job;
    private final Scenario<I> scenario;
    private final int partitions;
    private final boolean rocksDb;
    private final List<Feed<Object>> feeds;
    private final Path checkpoint = Scratch.folder("checkpoint");
    private final StateReader state;
    private final UsersSink<O> sink;
    private @Nullable Running<O> running;
    private List<I> events = List.of();
    private int id = -1;
    private long clock;
    private long previousWatermark;
    private long watermark;

    private record Running<O>(SteppedQuery<O> query, Wiring wiring, Codec<O> output, Map<UUID, String> watermarks) {}

    /** With no {@code partitions}, the input has one and the session says how many hold state. */
    @SuppressWarnings("unchecked") // Each event goes to the input of its own type.
    StructuredQuery(
            SparkSession spark, StreamDefinition<I, O> job, Scenario<I> scenario, int partitions, boolean rocksDb) {
        this.job = job;
        this.scenario = scenario;
        this.partitions = partitions;
        this.rocksDb = rocksDb;
        feeds = job.inputs().stream()
                .map(input -> new Feed<>(spark, (Encoder<Object>) input.encoder()))
                .toList();
        state = new StateReader(job.functionKeys(), job.functionState());
        sink = new UsersSink<>(job, () -> spark);
    }

    /** Each key's events take turns at the partitions, so a scenario is cut in the same way alone and in a pack. */
    @Override
    public Outcome<I, O> batch(List<I> batch, long now) {
        int hands = Math.max(1, partitions);
        List<List<Object>> dealt = Stream.<List<Object>>generate(ArrayList::new)
                .limit((long) feeds.size() * hands)
                .toList();
        Map<Object, Integer> turns = new HashMap<>();
        for (I event : batch) {
            int turn = hands == 1 ? 0 : turns.merge(job.keyOrNone(event), 1, Integer::sum) - 1;
            dealt.get(job.inputOf(event) * hands + turn % hands).add(job.payloadOf(event));
        }
        for (int i = 0; i < dealt.size(); i++) {
            feeds.get(i / hands).add(dealt.get(i));
        }
        return trigger(batch, now).orElseThrow();
    }

    @Override
    public Optional<Outcome<I, O>> idle(long now) {
        return trigger(List.of(), now);
    }

    @Override
    public void raiseWatermark(long to) {
        Objects.requireNonNull(running).query.raiseWatermark(to);
    }

    @Override
    public void stop() {
        if (running != null) {
            running.query.close();
            running = null;
        }
        sink.stop();
    }

    @Override
    public Outcome<I, O> replay() {
        SteppedQuery.loseCommit(checkpoint, id);
        return trigger(events, clock).orElseThrow();
    }

    @Override
    public Optional<List<?>> stored() {
        return sink.stored();
    }

    @Override
    public void close() {
        stop();
        sink.close();
        FileUtils.deleteQuietly(checkpoint.toFile());
    }

    private Optional<Outcome<I, O>> trigger(List<I> batch, long now) {
        clock = now;
        if (running == null) {
            running = start();
        }
        Running<O> run = running;
        return run.query.trigger(now).map(ran -> {
            if (ran.id() > id) {
                previousWatermark = watermark;
            }
            id = ran.id();
            events = batch;
            watermark = ran.watermark();
            sink.write(ran.output(), run.output, id);
            List<StateEntry> entries = state.read(ran.plan(), new LoadedStores(), id);
            Map<String, Long> dropped = StateReader.dropped(ran.plan());
            return new Outcome<>(
                    ran.clock(),
                    watermark,
                    dropped.isEmpty() ? List.of() : late(run.wiring),
                    ran.output(),
                    new StateSnapshot(() -> entries),
                    dropped,
                    run.query.watermarks(run.watermarks));
        });
    }

    private Running<O> start() {
        List<Dataset<?>> streams = feeds.stream().<Dataset<?>>map(Feed::stream).toList();
        Dataset<O> wired = job.wire(streams, scenario);
        Codec<O> output = job.outputOf(wired);
        Dataset<?> rows = output.inItsOrder(wired);
        Wiring wiring = Wiring.of(rows);
        job.requireFits(wiring);
        Map<String, String> settings = new HashMap<>(rocksDb || wiring.needsRocksDb() ? Settings.ROCKS_DB : Map.of());
        if (partitions > 0) {
            settings.put("spark.sql.shuffle.partitions", Integer.toString(partitions));
        }
        return new Running<>(
                new SteppedQuery<>(rows, output, job.modeOf(wiring), checkpoint, settings),
                wiring,
                output,
                wiring.watermarkNames(leaf -> job.nameOfInput(Wiring.inputOf(leaf, streams))));
    }

    /** Spark only counts late rows. If they reach a state function untouched, their own times say which they were. */
    private List<I> late(Wiring wiring) {
        if (job instanceof StructuredDefinition<?, I, ?, O> && (!job.isWired() || wiring.onlyGroupsItsInput())) {
            EventTime<I> time = job.requireEventTime();
            return events.stream()
                    .filter(event -> time.isLate(event, previousWatermark))
                    .toList();
        }
        return job.planned().late(events, previousWatermark);
    }
}

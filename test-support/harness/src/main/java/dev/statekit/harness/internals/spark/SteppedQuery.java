package dev.statekit.harness.internals.spark;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.plan.Wiring;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.streaming.Sink;
import org.apache.spark.sql.execution.streaming.runtime.IncrementalExecution;
import org.apache.spark.sql.execution.streaming.runtime.MicroBatchExecution;
import org.apache.spark.sql.execution.streaming.runtime.StreamingQueryWrapper;
import org.apache.spark.sql.execution.streaming.runtime.WatermarkTracker;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** One run of a real streaming query, from start to stop, that fires a trigger only when told to. */
public final class SteppedQuery<O> implements AutoCloseable {
    private final Dataset<?> rows;
    private final Codec<O> codec;
    private final OutputMode mode;
    private final Path checkpoint;
    private final Map<String, String> settings;
    private final AtomicReference<@Nullable List<O>> written = new AtomicReference<>();
    private @Nullable Running running;

    /** What Spark reports of a batch that it ran. */
    public record Ran<O>(int id, long clock, long watermark, SparkPlan plan, List<O> output) {}

    private record Running(StreamingQuery query, TriggerGate gate) {
        IncrementalExecution execution() {
            return ((StreamingQueryWrapper) query).streamingQuery().lastExecution();
        }
    }

    /** The settings hold for this query alone. */
    public SteppedQuery(
            Dataset<?> rows, Codec<O> codec, OutputMode mode, Path checkpoint, Map<String, String> settings) {
        this.rows = rows;
        this.codec = codec;
        this.mode = mode;
        this.checkpoint = checkpoint;
        this.settings = settings;
    }

    /** Makes the next run on this checkpoint repeat the batch, as if the job had died just before committing it. */
    public static void loseCommit(Path checkpoint, int batch) {
        try {
            Files.delete(checkpoint.resolve("commits/" + batch));
            // Hadoop's own file system, in a session of the user's, keeps a checksum beside it.
            Files.deleteIfExists(checkpoint.resolve("commits/." + batch + ".crc"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fires one trigger at this processing time and waits for it. Empty if Spark saw no reason to run a batch. */
    public Optional<Ran<O>> trigger(long clock) {
        if (running == null) {
            running = startWithSettings(clock);
        } else {
            running.gate.open(clock);
        }
        try {
            running.gate.awaitFinish();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while a batch ran");
        }
        if (running.query.exception().isDefined()) {
            throw ExceptionUtils.asRuntimeException(running.query.exception().get());
        }
        List<O> output = written.getAndSet(null);
        if (output == null) {
            return Optional.empty();
        }
        IncrementalExecution execution = running.execution();
        return Optional.of(new Ran<>(
                (int) execution.currentBatchId(),
                execution.offsetSeqMetadata().batchTimestampMs(),
                execution.offsetSeqMetadata().batchWatermarkMs(),
                execution.executedPlan(),
                output));
    }

    public void raiseWatermark(long to) {
        IncrementalExecution latest = Objects.requireNonNull(running).execution();
        Wiring.raise(
                tracker(),
                latest.watermarkPropagator(),
                latest.executedPlan(),
                latest.currentBatchId(),
                latest.offsetSeqMetadata().batchWatermarkMs(),
                to);
    }

    private WatermarkTracker tracker() {
        return ((MicroBatchExecution) ((StreamingQueryWrapper) Objects.requireNonNull(running).query).streamingQuery())
                .watermarkTracker();
    }

    public Map<String, Long> watermarks(Map<UUID, String> names) {
        return Wiring.watermarks(names, tracker());
    }

    /** A query copies its session's settings as it starts, so they need hold only that long. */
    private Running startWithSettings(long clock) {
        RuntimeConfig conf = rows.sparkSession().conf();
        synchronized (conf) {
            Map<String, String> before = CollectionConverters.asJava(conf.getAll());
            settings.forEach(conf::set);
            try {
                return start(clock);
            } finally {
                settings.keySet().forEach(conf::unset);
                settings.keySet().stream().filter(before::containsKey).forEach(key -> conf.set(key, before.get(key)));
            }
        }
    }

    private Running start(long clock) {
        TriggerGate gate = new TriggerGate(clock);
        StreamingQuery query;
        try {
            query = ((SparkSession) rows.sparkSession())
                    .streams()
                    .startQuery(
                            Option.empty(),
                            Option.empty(),
                            Option.apply(new org.apache.hadoop.fs.Path(checkpoint.toUri()).toString()),
                            (org.apache.spark.sql.classic.Dataset<?>) rows,
                            scala.collection.immutable.Map$.MODULE$.empty(),
                            (Sink) this::collect,
                            mode,
                            false,
                            true,
                            Trigger.ProcessingTime(1),
                            gate,
                            Option.empty(),
                            Option.empty());
        } catch (TimeoutException e) {
            throw new IllegalStateException("An earlier run on " + checkpoint + " would not stop", e);
        }
        // A query that fails never comes back to its clock.
        Thread watcher = new Thread(() -> awaitEnd(query, gate), "statekit-query-watcher");
        watcher.setDaemon(true);
        watcher.start();
        return new Running(query, gate);
    }

    private static void awaitEnd(StreamingQuery query, TriggerGate gate) {
        try {
            query.awaitTermination();
        } catch (StreamingQueryException reportedByTrigger) {
            // The waiting thread reads it from the query.
        } finally {
            gate.finish();
        }
    }

    private void collect(long batchId, Dataset<Row> batch) {
        List<O> output = new ArrayList<>();
        for (InternalRow row :
                CollectRows.of(batch.queryExecution().executedPlan().execute())) {
            output.add(codec.fromRow(row));
        }
        written.set(output);
    }

    @Override
    public void close() {
        if (running != null) {
            try {
                running.query.stop();
            } catch (TimeoutException e) {
                throw new IllegalStateException("The query would not stop", e);
            }
            LoadedStores.unload(running.query.runId());
            running = null;
        }
    }
}

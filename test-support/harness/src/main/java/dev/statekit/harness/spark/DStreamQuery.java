package dev.statekit.harness.spark;

import dev.statekit.harness.engine.Query;
import dev.statekit.harness.internals.SteppedContext;
import dev.statekit.harness.internals.Tape;
import dev.statekit.harness.job.DStreamJob;
import dev.statekit.harness.job.DStreamRig;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Values;
import dev.statekit.harness.trace.StateSize;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaDStreamLike;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A DStream job on real Spark, across as many contexts as its scenario has restarts. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
final class DStreamQuery<K, I, S, O> implements Query<I, O>, DStreamRig<K, I, S, O> {
    private final JavaSparkContext spark;
    private final DStreamJob<K, I, S, O> job;
    private final Scenario<I> scenario;
    private final Path checkpoint = LocalSpark.folderInRunningSpark("checkpoint");
    private final Tape<I> tape = new Tape<>();
    private @Nullable SteppedContext run;
    private int id = -1;

    private DStreamQuery(SparkContext spark, DStreamJob<K, I, S, O> job, Scenario<I> scenario) {
        this.spark = new JavaSparkContext(spark);
        this.job = job;
        this.scenario = scenario;
    }

    static <I, O> Query<I, O> open(Supplier<SparkContext> spark, DStreamJob<?, I, ?, O> job, Scenario<I> scenario) {
        job.requireExpressible(scenario);
        return new DStreamQuery<>(spark.get(), job, scenario);
    }

    @Override
    public Outcome<I, O> batch(List<I> events, long clock) {
        tape.put(job.timeOf(++id), events);
        return runLatest();
    }

    @Override
    public Optional<Outcome<I, O>> idle(long clock) {
        return Optional.empty();
    }

    @Override
    public void stop() {
        if (run != null) {
            run.close();
            run = null;
        }
    }

    /** A DStream has no commit to lose: every recovery runs the latest batch again. */
    @Override
    public Outcome<I, O> replay() {
        return runLatest();
    }

    @Override
    public void close() {
        stop();
        tape.close();
        FileUtils.deleteQuietly(checkpoint.toFile());
    }

    private Outcome<I, O> runLatest() {
        long time = job.timeOf(id);
        if (run == null) {
            run = new SteppedContext(spark.sc(), () -> job.launch(this));
            run.start(interval(), checkpoint, time);
        }
        run.runUpTo(time);
        Map<Object, Integer> state = new HashMap<>();
        run.state(time)
                .forEach(entry -> state.merge(Values.identity(entry._1()), StateSize.of(entry._2()), Integer::sum));
        return new Outcome<>(
                time,
                0,
                List.of(),
                tape.take(time).stream().map(job::rowFromSink).toList(),
                state);
    }

    @Override
    public JavaSparkContext spark() {
        return spark;
    }

    @Override
    public org.apache.spark.streaming.Duration interval() {
        return Durations.milliseconds(job.interval().toMillis());
    }

    @Override
    public String checkpointFolder() {
        return checkpoint.toString();
    }

    @Override
    public JavaDStream<I> source(JavaStreamingContext context) {
        return tape.source(context);
    }

    @Override
    public Optional<JavaPairRDD<K, S>> initialState() {
        return job.initialState(scenario)
                .map(state -> spark.parallelizePairs(
                        state.entrySet().stream()
                                .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
                                .toList(),
                        1));
    }

    @Override
    public void sink(JavaDStreamLike<O, ?, ?> rows) {
        tape.sink(rows);
    }
}

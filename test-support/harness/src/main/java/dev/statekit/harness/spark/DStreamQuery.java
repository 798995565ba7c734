package dev.statekit.harness.spark;

import dev.statekit.harness.internals.context.Scratch;
import dev.statekit.harness.internals.engine.Query;
import dev.statekit.harness.internals.job.DStreamDefinition;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.spark.SteppedContext;
import dev.statekit.harness.internals.spark.Tape;
import dev.statekit.harness.job.DStreamRig;
import dev.statekit.harness.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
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
    private final DStreamDefinition<K, I, S, O> job;
    private final Scenario<I> scenario;
    private final Path checkpoint = Scratch.folder("checkpoint");
    private final Tape<I> tape = new Tape<>();
    private @Nullable SteppedContext run;
    private int id = -1;

    private DStreamQuery(SparkContext spark, DStreamDefinition<K, I, S, O> job, Scenario<I> scenario) {
        this.spark = new JavaSparkContext(spark);
        this.job = job;
        this.scenario = scenario;
    }

    static <I, O> Query<I, O> open(
            Supplier<SparkContext> spark, DStreamDefinition<?, I, ?, O> job, Scenario<I> scenario) {
        job.requireExpressible(scenario);
        if (job.launcher == null && job.operator == null) {
            throw new Refusal("The job is empty: call wiredAs or launchedBy.");
        }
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
            run = new SteppedContext(spark.sc(), this::launch);
            run.start(interval(), checkpoint, time);
        }
        run.runUpTo(time);
        return new Outcome<>(
                time,
                0,
                List.of(),
                tape.take(time).stream().map(row -> job.row(row, job.isWired())).toList(),
                Query.stateOfDStream(run.state(time)));
    }

    @SuppressWarnings("unchecked") // A launcher takes the rig, and the operator's rows pass through Spark untyped.
    private JavaStreamingContext launch() {
        if (job.launcher != null) {
            return ((Function<DStreamRig<K, I, S, O>, JavaStreamingContext>) job.launcher).apply(this);
        }
        return recover(events -> sink((JavaDStream<O>) Objects.requireNonNull(job.operator)
                .apply(events, initialState().orElse(null))));
    }

    @Override
    public JavaSparkContext spark() {
        return spark;
    }

    @Override
    public org.apache.spark.streaming.Duration interval() {
        return Durations.milliseconds(job.interval.toMillis());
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

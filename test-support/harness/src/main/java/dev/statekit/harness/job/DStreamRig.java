package dev.statekit.harness.job;

import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaDStreamLike;
import org.apache.spark.streaming.api.java.JavaStreamingContext;

/**
 * What the real engine hands to a DStream job that builds its own context. It is not serializable, so no function of
 * the job may hold it.
 *
 * <pre>{@code
 * job.launchedBy(rig -> JavaStreamingContext.getOrCreate(rig.checkpointFolder(), () -> {
 *   JavaStreamingContext context = new JavaStreamingContext(rig.spark(), rig.interval());
 *   context.checkpoint(rig.checkpointFolder());
 *   rig.sink(totals(rig.source(context)));
 *   return context;
 * }));
 * }</pre>
 */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public interface DStreamRig<K, I, S, O> {
    JavaSparkContext spark();

    org.apache.spark.streaming.Duration interval();

    /** Empty at the scenario's start, and the same after each restart. */
    String checkpointFolder();

    /** The scenario's batches. Unlike a {@code queueStream}, it can be recovered from a checkpoint. */
    JavaDStream<I> source(JavaStreamingContext context);

    /** What the job's {@code startingFrom} gives for this scenario. */
    Optional<JavaPairRDD<K, S>> initialState();

    /** Makes this stream's rows the output in the trace. */
    void sink(JavaDStreamLike<O, ?, ?> rows);

    /** The usual start-up: the context from the checkpoint, or else a new one whose streams {@code define} sets up. */
    default JavaStreamingContext recover(Consumer<JavaDStream<I>> define) {
        return JavaStreamingContext.getOrCreate(
                checkpointFolder(),
                () -> {
                    JavaStreamingContext context = new JavaStreamingContext(spark(), interval());
                    context.checkpoint(checkpointFolder());
                    define.accept(source(context));
                    return context;
                },
                spark().hadoopConfiguration());
    }
}

package dev.statekit.harness.internals.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.streaming.StreamingContext;
import org.apache.spark.streaming.StreamingContextState;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.apache.spark.streaming.dstream.DStream;
import org.apache.spark.streaming.dstream.InternalMapWithStateDStream;
import org.apache.spark.streaming.dstream.StateDStream;
import org.apache.spark.streaming.rdd.MapWithStateRDDRecord;
import org.apache.spark.util.ManualClock;
import scala.Option;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** One run of a streaming context, on a clock that moves only when told to. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class SteppedContext implements AutoCloseable {
    private static final String CLOCK = "spark.streaming.clock";

    private final StreamingContext context;
    private final Set<DStream<?>> stateful = new HashSet<>();
    private final int firstRdd;
    private final Option<String> checkpointDir;

    public SteppedContext(SparkContext spark, Supplier<JavaStreamingContext> launcher) {
        firstRdd = spark.newRddId();
        checkpointDir = spark.getCheckpointDir();
        Option<String> before = spark.conf().getOption(CLOCK);
        spark.conf().set(CLOCK, ManualClock.class.getName());
        try {
            // Hadoop keeps the first local file system that it makes, and getOrCreate would make the default one.
            FileSystem.getLocal(spark.hadoopConfiguration());
            context = launcher.get().ssc();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            if (before.isDefined()) {
                spark.conf().set(CLOCK, before.get());
            } else {
                spark.conf().remove(CLOCK);
            }
        }
    }

    /** A new context will run its first batch at this time. A recovered one runs its latest batch again, at once. */
    public void start(org.apache.spark.streaming.Duration interval, Path folder, long firstBatch) {
        require(context.getState() == StreamingContextState.INITIALIZED, "Return the context without starting it.");
        require(
                interval.equals(context.graph().batchDuration()),
                "The context must use the batch interval that it was given.");
        require(
                context.checkpointDir() == null
                        || context.checkpointDir().contains(String.valueOf(folder.getFileName())),
                "The context must keep its checkpoint in the folder that it was given.");
        if (!context.isCheckpointPresent()) {
            clock().setTime(firstBatch - interval.milliseconds());
        }
        context.start();
        Arrays.stream(context.graph().getOutputStreams()).forEach(this::findState);
    }

    /** Returns once the batch has run and its checkpoint is on disk. Throws whatever stopped it. */
    public void runUpTo(long time) {
        clock().setTime(time);
        boolean done;
        do {
            Time latest = context.scheduler().jobGenerator().lastProcessedBatch();
            done = latest != null && latest.milliseconds() >= time;
            // Spark signals a failure here, but has no signal for a written checkpoint.
            require(!context.awaitTerminationOrTimeout(done ? 0 : 1), "The job stopped its own context.");
        } while (!done);
    }

    /** Every key and state that {@code updateStateByKey} and {@code mapWithState} hold after the batch. */
    public List<Tuple2<?, ?>> state(long time) {
        List<Tuple2<?, ?>> entries = new ArrayList<>();
        for (DStream<?> stream : stateful) {
            Option<? extends RDD<?>> rdd = stream.generatedRDDs().get(new Time(time));
            if (rdd.isDefined()) {
                entries.addAll(
                        rdd.get().toJavaRDD().flatMap(SteppedContext::entries).collect());
            }
        }
        return entries;
    }

    @Override
    public void close() {
        context.stop(false, false);
        SparkContext spark = context.sparkContext();
        if (!spark.isStopped()) {
            spark.checkpointDir_$eq(checkpointDir);
            new JavaSparkContext(spark).getPersistentRDDs().forEach((id, rdd) -> {
                if (id > firstRdd) {
                    rdd.unpersist(false);
                }
            });
        }
    }

    private ManualClock clock() {
        return (ManualClock) context.scheduler().clock();
    }

    private void findState(DStream<?> stream) {
        if (stream instanceof StateDStream || stream instanceof InternalMapWithStateDStream) {
            stateful.add(stream);
        }
        CollectionConverters.asJava(stream.dependencies()).forEach(this::findState);
    }

    private static Iterator<Tuple2<?, ?>> entries(Object element) {
        List<Tuple2<?, ?>> entries = new ArrayList<>();
        if (element instanceof MapWithStateRDDRecord<?, ?, ?> partition) {
            CollectionConverters.asJava(partition.stateMap().getAll())
                    .forEachRemaining(entry -> entries.add(new Tuple2<>(entry._1(), entry._2())));
        } else {
            entries.add((Tuple2<?, ?>) element);
        }
        return entries.iterator();
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}

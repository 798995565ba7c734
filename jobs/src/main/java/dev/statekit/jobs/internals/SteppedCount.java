package dev.statekit.jobs.internals;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryLesson;
import dev.statekit.specs.checkpointrecovery.JobSetup;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.streaming.Duration;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.apache.spark.streaming.dstream.InputDStream;
import org.apache.spark.util.ManualClock;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** Lesson 04's stream, on a clock that moves only when there are lines. On a real clock it would write while idle. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public final class SteppedCount implements AutoCloseable {
    /** On this clock the interval only decides how often Spark cuts the state's lineage: every ten seconds. */
    private static final Duration STEP = Durations.seconds(1);

    private final Path scratch;
    private final FileSystem files;
    private final JavaStreamingContext context;
    private final Ends ends = new Ends();

    /** The two ends of the stream. Spark serializes its graph after each batch, but nothing reads that back. */
    private static final class Ends implements Serializable {
        private static final long serialVersionUID = 1L;

        final transient BlockingQueue<RDD<String>> texts = new LinkedBlockingQueue<>();
        final transient BlockingQueue<List<Tuple2<String, Long>>> totals = new LinkedBlockingQueue<>();

        JavaDStream<String> read(JavaStreamingContext context) {
            ClassTag<String> text = ClassTag.apply(String.class);
            return JavaDStream.fromDStream(
                    new InputDStream<>(context.ssc(), text) {
                        private static final long serialVersionUID = 1L;

                        @Override
                        public Option<RDD<String>> compute(Time time) {
                            return Option.apply(texts.remove());
                        }

                        @Override
                        public void start() {}

                        @Override
                        public void stop() {}
                    },
                    text);
        }

        void publish(JavaPairDStream<String, Long> stream) {
            stream.foreachRDD(rows -> totals.put(rows.collect()));
        }
    }

    public static SparkConf withClock(SparkConf conf) {
        return conf.set("spark.streaming.clock", ManualClock.class.getName());
    }

    /** The folder is for Spark's own checkpoint, and is emptied first and last. */
    public SteppedCount(
            JavaSparkContext spark,
            String folder,
            FlatMapFunction<String, String> splitter,
            CheckpointRecoveryLesson answer)
            throws IOException {
        scratch = new Path(folder);
        // Hadoop keeps the first local file system that it makes, and getOrCreate would make the default one.
        files = scratch.getFileSystem(spark.hadoopConfiguration());
        files.delete(scratch, true);
        context = answer.open(new JobSetup(
                spark,
                STEP,
                folder,
                opened -> ends.read(opened)
                        .flatMap(text -> text.lines().iterator())
                        .flatMap(splitter),
                ends::publish));
        if (!context.ssc().graph().batchDuration().equals(STEP)) {
            throw new BadInput("The answer to lesson 04 must use the interval that it is given.");
        }
        context.start();
    }

    /** Runs one batch on texts of whole lines, and returns the totals of all batches so far. */
    public List<Tuple2<String, Long>> add(List<String> texts, int tasks) throws InterruptedException {
        ends.texts.put(context.sparkContext().parallelize(texts, tasks).rdd());
        ((ManualClock) context.ssc().scheduler().clock()).advance(STEP.milliseconds());
        while (true) {
            List<Tuple2<String, Long>> totals = ends.totals.poll(100, TimeUnit.MILLISECONDS);
            if (totals != null) {
                return totals;
            }
            if (context.awaitTerminationOrTimeout(1)) {
                throw new IllegalStateException("Spark stopped before it had counted the lines.");
            }
        }
    }

    @Override
    public void close() throws IOException {
        context.stop(false, false);
        files.delete(scratch, true);
    }
}

package dev.statekit.bench;

import static dev.statekit.harness.spark.SparkEngine.realSpark;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.scenario.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import scala.Tuple2;

/** One warm five-batch DStream scenario, on the real engine and written plainly. Each side has a JVM of its own. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
final class DStreamBenchmark {
    static final Function2<List<Long>, Optional<Long>, Optional<Long>> ADD =
            (ones, total) -> Optional.of(total.orElse(0L) + ones.size());
    static final PairFunction<String, String, Long> ONE = word -> new Tuple2<>(word, 1L);

    private static final List<List<String>> BATCHES = Collections.nCopies(5, List.of("a", "b", "c", "a"));
    /** Static, since a checkpoint would copy a queue that the job's function held. */
    private static final BlockingQueue<List<?>> RESULTS = new LinkedBlockingQueue<>();

    List<Comparison> run(Bench bench) throws Exception {
        List<String> flags = List.of("-Xmx1g");
        double plain = bench.figuresOf(flags, DStreamBenchmark.class, "plain")[0];
        double kit = bench.figuresOf(flags, DStreamBenchmark.class, "kit")[0];
        return List.of(Comparison.atMost(1.0 / 3, "One DStream scenario on real Spark, warm", kit, plain, "s"));
    }

    public static void main(String[] side) throws Exception {
        Job<String, Tuple2<String, Long>> job = Job.updateStateByKey(ONE, ADD);
        EngineBenchmark.measure(() -> requireTotals(
                side[0].equals("plain")
                        ? plain()
                        : realSpark()
                                .run(job, Scenario.ofBatches(BATCHES))
                                .last()
                                .output()));
        System.exit(0);
    }

    /**
     * A fresh streaming context with default settings and real 200 ms batches. It is spared the start of a SparkContext.
     */
    private static List<?> plain() throws Exception {
        SparkContext spark =
                SparkContext.getOrCreate(new SparkConf().setMaster("local[2]").setAppName("plain"));
        JavaStreamingContext context =
                new JavaStreamingContext(new JavaSparkContext(spark), Durations.milliseconds(200));
        context.checkpoint(Files.createTempDirectory(Path.of("").toAbsolutePath(), "checkpoint")
                .toString());
        Queue<JavaRDD<String>> queue = new ArrayDeque<>();
        BATCHES.forEach(batch -> queue.add(context.sparkContext().parallelize(batch)));
        RESULTS.clear();
        context.queueStream(queue)
                .mapToPair(ONE)
                .updateStateByKey(ADD)
                .foreachRDD(totals -> RESULTS.add(totals.collect()));
        context.start();
        List<?> last = List.of();
        for (int i = 0; i < BATCHES.size(); i++) {
            last = RESULTS.take();
        }
        context.stop(false);
        return last;
    }

    private static void requireTotals(List<?> rows) {
        if (rows.size() != 3 || !rows.contains(new Tuple2<>("a", 10L))) {
            throw new IllegalStateException("The scenario ended with " + rows);
        }
    }
}

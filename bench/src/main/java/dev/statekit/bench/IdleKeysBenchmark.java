package dev.statekit.bench;

import dev.statekit.harness.internals.spark.SteppedContext;
import dev.statekit.harness.internals.spark.Tape;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.harness.scenario.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function3;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.State;
import org.apache.spark.streaming.StateSpec;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import scala.Tuple2;

/** How a batch's time grows with keys that get no data, for both DStream operators. It draws lesson 05's chart. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
final class IdleKeysBenchmark {
    private static final int[] IDLE = {1_000, 100_000, 250_000, 500_000};
    private static final int ACTIVE = 100;
    /** Up to the first checkpoint, which cuts the state loose from the initial RDD. */
    private static final int WARM_UP = 10;

    private static final int MEASURED = 20;

    List<Comparison> run(Bench bench) throws Exception {
        double[] update = bench.figuresOf(List.of("-Xmx3g"), IdleKeysBenchmark.class, "updateStateByKey");
        double[] map = bench.figuresOf(List.of("-Xmx3g"), IdleKeysBenchmark.class, "mapWithState");
        Files.writeString(
                Files.createDirectories(bench.workspace().store()).resolve("idle-keys.svg"),
                new LineChart("Idle keys", "Mean batch time, ms", IDLE)
                        .svg(List.of(
                                new LineChart.Line("updateStateByKey", "#b45309", update),
                                new LineChart.Line("mapWithState", "#1d4ed8", map))));
        int last = IDLE.length - 1;
        String title = String.format(
                Locale.ROOT, "A `mapWithState` batch beside `updateStateByKey`, %,d idle keys", IDLE[last]);
        return List.of(Comparison.atMost(0.5, title, map[last], update[last], "ms"));
    }

    public static void main(String[] operator) {
        boolean update = operator[0].equals("updateStateByKey");
        for (int i = 0; i < 3; i++) {
            millisPerBatch(update, IDLE[0]);
        }
        for (int idle : IDLE) {
            Bench.print(millisPerBatch(update, idle));
        }
        System.exit(0);
    }

    /** Drives the context itself, since an engine would also read all the state after each batch. */
    private static double millisPerBatch(boolean update, int idle) {
        JavaSparkContext spark = new JavaSparkContext(LocalSpark.context());
        Path folder = LocalSpark.scratchFolder("idle-keys");
        List<String> active =
                IntStream.range(0, ACTIVE).mapToObj(n -> "active" + n).toList();
        try (Tape<String> tape = new Tape<>();
                SteppedContext run = new SteppedContext(spark.sc(), () -> context(spark, folder, tape, update, idle))) {
            long time = Scenario.START.toEpochMilli();
            run.start(Durations.seconds(1), folder, time);
            long start = 0;
            for (long batch = 1; batch <= WARM_UP + MEASURED; batch++, time += 1000) {
                start = batch == WARM_UP + 1 ? System.nanoTime() : start;
                tape.put(time, active);
                run.runUpTo(time);
                if (!tape.take(time).equals(Collections.nCopies(ACTIVE, batch))) {
                    throw new IllegalStateException("Batch " + batch + " gave wrong totals");
                }
            }
            return (System.nanoTime() - start) / 1e6 / MEASURED;
        }
    }

    private static JavaStreamingContext context(
            JavaSparkContext spark, Path folder, Tape<String> tape, boolean update, int idle) {
        JavaStreamingContext context = new JavaStreamingContext(spark, Durations.seconds(1));
        context.checkpoint(folder.toString());
        JavaPairRDD<String, Long> initial = spark.parallelize(List.of(0, 1), 2)
                .flatMap(half -> IntStream.range(0, idle / 2)
                        .mapToObj(n -> "idle" + (2 * n + half))
                        .iterator())
                .mapToPair(DStreamBenchmark.ONE);
        JavaPairDStream<String, Long> ones = tape.source(context).mapToPair(DStreamBenchmark.ONE);
        Function3<String, Optional<Long>, State<Long>, Long> count = (key, one, state) -> {
            state.update(state.exists() ? state.get() + 1 : 1);
            return state.get();
        };
        tape.sink(
                update
                        ? ones.updateStateByKey(DStreamBenchmark.ADD, new HashPartitioner(2), initial)
                                .filter(total -> total._1().startsWith("active"))
                                .map(Tuple2::_2)
                        : ones.mapWithState(
                                StateSpec.function(count).initialState(initial).numPartitions(2)));
        return context;
    }
}

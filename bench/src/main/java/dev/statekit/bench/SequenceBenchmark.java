package dev.statekit.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.row_number;

import dev.statekit.delta.LocalDelta;
import dev.statekit.specs.gaplesssequence.TaskLoad;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;

/** Lesson 11's reference answer in 2 GB of heap: beside the recipe, and on tables that have grown. */
record SequenceBenchmark(String name) {
    static final SequenceBenchmark SPEED = new SequenceBenchmark("sequence-speed");
    static final SequenceBenchmark GROWTH = new SequenceBenchmark("sequence-growth");

    private static final long ROWS = 5_000_000;
    private static final int SMALL_RUN = 1000;
    private static final int EARLIER_RUNS = Integer.getInteger("statekit.earlierRuns", 200);
    private static final int RUNS = Integer.getInteger("statekit.runs", 3);

    List<Comparison> run(Bench bench) throws Exception {
        List<String> flags = List.of(
                "-Xmx2g", "-XX:+UseParallelGC", "-Dstatekit.earlierRuns=" + EARLIER_RUNS, "-Dstatekit.runs=" + RUNS);
        double[] f = bench.figuresOf(flags, SequenceBenchmark.class, name);
        if (equals(GROWTH)) {
            return List.of(
                    Comparison.atMost(1.25, "1,000 rows onto 5 million, beside onto 500,000", f[0], f[1], "s"),
                    Comparison.atMost(
                            1.25, "1,000 rows after " + EARLIER_RUNS + " runs, beside after 1", f[2], f[3], "s"));
        }
        return List.of(
                Comparison.atLeast(
                        3,
                        "Numbering 5 million rows in any order, beside the recipe",
                        ROWS / f[1],
                        ROWS / f[0],
                        "rows/s"),
                Comparison.atLeast(
                        1, "Numbering 5 million rows in order, beside the recipe", ROWS / f[2], ROWS / f[0], "rows/s"),
                Comparison.atLeast(
                        3,
                        "The ceiling: a plain append with no numbers, beside the recipe",
                        ROWS / f[3],
                        ROWS / f[0],
                        "rows/s"),
                Comparison.atMost(0.9, "Most rows in one task, in order, beside the recipe", f[5], f[4], "rows"),
                Comparison.atMost(
                        2, "Bytes sent to the driver, in order, beside a tenth of the rows", f[6], f[7], "B"));
    }

    public static void main(String[] which) throws Exception {
        Sequencer sequencer = (Sequencer) Bench.answer("11");
        SparkSession spark = SparkSession.builder()
                .config(LocalDelta.conf().setMaster("local[*]"))
                .create();
        if (which[0].equals(SPEED.name)) {
            speed(spark, sequencer);
        } else {
            growth(spark, sequencer);
        }
        System.exit(0);
    }

    private static void speed(SparkSession spark, Sequencer sequencer) throws Exception {
        String counter = newTable();
        spark.sql("SELECT 0L AS last").write().format("delta").save(counter);
        List<Consumer<Dataset<Row>>> ways = List.of(
                rows -> recipe(rows, counter),
                rows -> sequencer.append(rows, "all", Sequence.at(newTable())),
                rows -> sequencer.append(rows, "all", Sequence.at(newTable()).orderedBy(col("at"))),
                rows -> rows.write().format("delta").save(newTable()));
        List<TaskLoad> warmUp = ways.stream()
                .map(way -> TaskLoad.of(spark, () -> way.accept(sales(spark, ROWS / 10))))
                .toList();
        TaskLoad[] loads = new TaskLoad[ways.size()];
        for (int i = 0; i < ways.size(); i++) {
            int way = i;
            Bench.print(Bench.median(RUNS, () -> {
                // Spark frees an earlier run's blocks only after a collection.
                System.gc();
                return Bench.seconds(() ->
                        loads[way] = TaskLoad.of(spark, () -> ways.get(way).accept(sales(spark, ROWS))));
            }));
        }
        Bench.print((double) loads[0].mostRowsInATask());
        Bench.print((double) loads[2].mostRowsInATask());
        Bench.print((double) loads[2].bytesToDriver());
        Bench.print((double) warmUp.get(2).bytesToDriver());
    }

    private static void recipe(Dataset<Row> rows, String counter) {
        SparkSession spark = rows.sparkSession();
        long last = spark.read().format("delta").load(counter).first().getLong(0);
        rows.withColumn(Sequence.NUMBER, row_number().over(Window.orderBy("at")).plus(last))
                .write()
                .format("delta")
                .save(newTable());
        spark.sql("UPDATE delta.`" + counter + "` SET last = " + (last + rows.count()));
    }

    private static void growth(SparkSession spark, Sequencer sequencer) throws Exception {
        List<Sequence> tables =
                Stream.generate(() -> Sequence.at(newTable())).limit(4).toList();
        sequencer.append(sales(spark, ROWS), "first", tables.get(0));
        sequencer.append(sales(spark, ROWS / 10), "first", tables.get(1));
        for (int run = 0; run < EARLIER_RUNS; run++) {
            sequencer.append(sales(spark, SMALL_RUN), "earlier " + run, tables.get(2));
        }
        sequencer.append(sales(spark, SMALL_RUN), "first", tables.get(3));
        // Ten runs each, taking turns: every table meets one of Delta's checkpoints, and the same state of the JVM.
        double[] totals = new double[tables.size()];
        for (int run = 0; run < 10; run++) {
            for (int i = 0; i < tables.size(); i++) {
                Sequence table = tables.get(i);
                String batch = "timed " + run;
                totals[i] += Bench.seconds(() ->
                        sequencer.append(sales(spark, SMALL_RUN), batch, table).collectAsList());
            }
        }
        Arrays.stream(totals).forEach(total -> Bench.print(total / 10));
    }

    /** Sales over one day, not in time order. */
    private static Dataset<Row> sales(SparkSession spark, long rows) {
        return spark.range(0, rows, 1, 4)
                .selectExpr(
                        "concat('shop ', id % 1000) AS shop",
                        "id % 9973 AS amount", "timestamp_seconds(1740819600 + pmod(hash(id), 86400)) AS at");
    }

    /** In the working folder, which the benchmark's frame deletes. */
    private static String newTable() {
        return Path.of(UUID.randomUUID().toString()).toAbsolutePath().toString();
    }
}

package dev.statekit.bench;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.session_window;
import static org.apache.spark.sql.functions.window;

import dev.statekit.bench.PlainExample.Click;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Whole queries in memory, with the JVM flags of docs/example-pom.xml, beside the same queries tested plainly. */
public final class QueryBenchmark {
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";
    private static final int SCENARIOS = 100;
    private static final String COLD_TEST = """
            class PlainTest {
                @org.junit.jupiter.api.Test
                void restartsChangeNothing() throws Exception {
                    Class.forName("dev.statekit.bench.QueryBenchmark").getMethod("search").invoke(null);
                }
            }
            """;

    QueryBenchmark() {}

    private static Map<String, Function<Dataset<Click>, Dataset<Row>>> queries() {
        Map<String, Function<Dataset<Click>, Dataset<Row>>> queries = new LinkedHashMap<>();
        queries.put("A window", clicks -> perUser(timed(clicks)));
        queries.put(
                "Deduplication, then a window",
                clicks -> perUser(timed(clicks).dropDuplicatesWithinWatermark("user", "at")));
        queries.put(
                "A session window",
                clicks -> timed(clicks)
                        .groupBy(session_window(col("at"), "4 seconds"), col("user"))
                        .count());
        queries.put(
                "An outer join",
                clicks -> timed(clicks)
                        .as("l")
                        .join(
                                timed(clicks).as("r"),
                                expr("l.user = r.user and r.at > l.at and r.at < l.at + interval 6 seconds"),
                                "leftOuter"));
        // The engine was not tuned on the next two.
        queries.put(
                "A sliding window of sets",
                clicks -> timed(clicks)
                        .groupBy(window(col("at"), "10 seconds", "5 seconds"))
                        .agg(expr("sort_array(collect_set(user))"), expr("max(at)")));
        queries.put(
                "A window of windows",
                clicks -> perUser(timed(clicks))
                        .groupBy(window(col("window"), "20 seconds"))
                        .max("count"));
        return queries;
    }

    private static Dataset<Click> timed(Dataset<Click> clicks) {
        return clicks.withWatermark("at", "5 seconds");
    }

    private static Dataset<Row> perUser(Dataset<Click> clicks) {
        return clicks.groupBy(window(col("at"), "10 seconds"), col("user")).count();
    }

    List<Comparison> run(Bench bench) throws Exception {
        double[] plain = bench.figuresOf(List.of("-Xmx1g"), QueryBenchmark.class, "plain");
        double[] kit = bench.figuresOf(List.of("-Xmx1g", QUICK_START), QueryBenchmark.class, "kit");
        List<Comparison> rows = new ArrayList<>();
        for (String name : queries().keySet()) {
            int n = rows.size();
            if (plain[2 * n] != kit[2 * n]) {
                throw new IllegalStateException(name + " gave " + kit[2 * n] + " rows in memory, not " + plain[2 * n]);
            }
            rows.add(Comparison.atLeast(
                    100, name + ", in memory", SCENARIOS / kit[2 * n + 1], 1 / plain[2 * n + 1], "/s"));
        }
        rows.add(Comparison.atMost(
                11, "A window in memory, 1,000 batches against 100", kit[kit.length - 1], kit[kit.length - 2], "s"));
        String harness = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.matches(".*(statekit|bench|jqwik|spark-streaming)[^/\\\\]*\\.jar|.*classes"))
                .collect(Collectors.joining(","));
        double cold = PlainProject.seconds(
                bench,
                "search mvn test",
                COLD_TEST,
                "-Dmaven.test.additionalClasspath=" + harness,
                "-DargLine=@spark.args " + QUICK_START);
        rows.add(Comparison.atMost(
                1, "Cold `mvn test` of a search of 200 scenarios", cold, PlainProject.seconds(bench), "s"));
        return rows;
    }

    /** The cold test: the search of docs/harness.md. */
    public static void search() {
        Search.over(Scenarios.of(draft -> PlainExample.click(draft.key(), draft.time()))
                        .withRedeliveries()
                        .withRestarts())
                .inMemory(job("Deduplication, then a window"), 200, Rules.restartsChangeNothing());
    }

    /** For each query, prints its number of rows and then its time. */
    public static void main(String[] side) throws Exception {
        for (String name : queries().keySet()) {
            if (side[0].equals("plain")) {
                SparkSession spark = PlainExample.session();
                var query = Objects.requireNonNull(queries().get(name));
                Bench.print(PlainExample.run(spark, query, batches(0, 5)));
                Bench.median(2, () -> Bench.seconds(() -> PlainExample.run(spark, query, batches(0, 5))));
                Bench.print(Bench.median(5, () -> Bench.seconds(() -> PlainExample.run(spark, query, batches(0, 5)))));
            } else {
                Job<Click, Row> job = job(name);
                Bench.print(inMemory()
                        .run(job, Scenario.ofBatches(batches(0, 5)))
                        .output()
                        .size());
                time(job, SCENARIOS, 5);
            }
        }
        if (side[0].equals("kit")) {
            time(job("A window"), 1, 100);
            time(job("A window"), 1, 1000);
        }
        System.exit(0);
    }

    private static Job<Click, Row> job(String name) {
        return Job.query(
                Encoders.bean(Click.class), Objects.requireNonNull(queries().get(name)));
    }

    /** The median leaves out the first round, which warms the JVM. */
    private static void time(Job<Click, Row> job, int scenarios, int batches) throws Exception {
        List<Scenario<Click>> all = IntStream.range(0, scenarios)
                .mapToObj(seed -> Scenario.ofBatches(batches(seed, batches)))
                .toList();
        Bench.print(Bench.median(
                5, () -> Bench.seconds(() -> all.forEach(each -> inMemory().run(job, each)))));
    }

    /** Four events a batch on three keys, out of order, some of them late. */
    private static List<List<Click>> batches(int seed, int count) {
        Random random = new Random(seed);
        return IntStream.range(0, count)
                .mapToObj(batch -> IntStream.range(0, 4)
                        .mapToObj(n -> PlainExample.click(
                                "u" + random.nextInt(3),
                                Scenario.START.plusSeconds(10L * batch + 2L * n - random.nextInt(12))))
                        .toList())
                .toList();
    }
}

package dev.statekit.harness;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.session_window;
import static org.apache.spark.sql.functions.window;

import dev.statekit.harness.internals.spark.Feed;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.QueryJob;
import dev.statekit.harness.job.Timeouts;
import dev.statekit.harness.local.LocalSpark;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.TimeMode;

/** Queries on two inputs whose result depends on neither row order nor chance. Each shape has random parameters. */
final class RandomQueries {
    enum Shape {
        WINDOW,
        SESSION,
        WINDOW_OF_WINDOWS,
        JOIN,
        JOIN_THEN_WINDOW,
        TOTALS,
        LIMIT,
        GROUP_STATE,
        PROCESSOR
    }

    private final Random random;
    private final List<String> words = new ArrayList<>();
    private OutputMode mode = OutputMode.Append();

    private RandomQueries(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    static QueryJob<Object, Row> draw(Shape shape, long seed) {
        RandomQueries first = new RandomQueries(seed);
        Encoder<Ping> ping = Encoders.bean(Ping.class);
        // The wiring is called for each start, and must be the same query each time.
        Dataset<Ping> none = new Feed<>(LocalSpark.session(), ping).stream();
        first.wire(shape, none, new Feed<>(LocalSpark.session(), ping).stream());
        return Job.query(ping, ping, (left, right) -> new RandomQueries(seed).wire(shape, left, right))
                .outputMode(first.mode)
                .labelled(shape + " " + seed + " " + first.words + " " + first.mode);
    }

    @SafeVarargs
    private <T> T any(T... choices) {
        T choice = choices[random.nextInt(choices.length)];
        words.add(choice.toString());
        return choice;
    }

    private String span() {
        return any("1500 milliseconds", "4 seconds", "10 seconds", "1 minute");
    }

    /** A watermark, perhaps behind a lookup and before a deduplication. */
    private Dataset<Row> timed(Dataset<Ping> pings, boolean mayKeepState) {
        Dataset<Row> rows = pings.toDF();
        if (any("plain", "plain", "lookup").equals("lookup")) {
            rows = rows.join(pings.sparkSession().range(3).selectExpr("id as kind"), expr("action % 4 = kind"), "left")
                    .selectExpr("key", "id", "at", "action + cast(coalesce(kind, 7) as int) as action");
        }
        rows = rows.withWatermark("at", any("0 seconds", "3 seconds", "10 seconds"));
        return switch (mayKeepState ? any("all", "distinct", "within") : "all") {
            case "distinct" -> rows.dropDuplicates("id", "at");
            case "within" -> rows.dropDuplicatesWithinWatermark("id");
            default -> rows;
        };
    }

    private Dataset<Row> wire(Shape shape, Dataset<Ping> left, Dataset<Ping> right) {
        if (shape == Shape.JOIN || shape == Shape.JOIN_THEN_WINDOW) {
            String kind =
                    shape == Shape.JOIN ? any("inner", "leftOuter", "rightOuter", "fullOuter", "leftSemi") : "inner";
            Dataset<Row> joined = timed(left, true)
                    .as("l")
                    .join(
                            timed(right, false).as("r"),
                            expr("l.key = r.key and r.at " + any(">=", ">") + " l.at and r.at " + any("<=", "<")
                                    + " l.at + interval " + span()),
                            kind);
            return shape == Shape.JOIN
                    ? joined
                    : joined.selectExpr("l.key", "l.at")
                            .groupBy(window(col("at"), span()), col("key"))
                            .count();
        }
        if (shape == Shape.LIMIT) {
            // Which rows a limit reads depends on their order, and so would a watermark. How many it keeps does not.
            return left.union(right).limit(any(1, 7)).selectExpr("1");
        }
        Dataset<Row> rows = any("union first", "union after").equals("union first")
                ? timed(left.union(right), true)
                : timed(left, false).unionByName(timed(right, false));
        Column sum = expr(any("sum(action)", "max(id)", "sort_array(collect_list(id))", "avg(action / 7)"));
        return switch (shape) {
            case WINDOW -> {
                mode = any(OutputMode.Append(), OutputMode.Update(), OutputMode.Complete());
                Column window = any("tumbling", "sliding").equals("sliding")
                        ? window(col("at"), "10 seconds", any("4 seconds", "5 seconds"), any("0 seconds", "1 second"))
                        : window(col("at"), span());
                yield rows.groupBy(window, col("key")).agg(sum);
            }
            case SESSION -> {
                mode = any(OutputMode.Append(), OutputMode.Append(), OutputMode.Complete());
                yield rows.groupBy(session_window(col("at"), span()), col("key"))
                        .agg(sum);
            }
            case WINDOW_OF_WINDOWS ->
                rows.groupBy(window(col("at"), "2 seconds"), col("key"))
                        .count()
                        .groupBy(window(col("window"), any("4 seconds", "1 minute")), col("key"))
                        .sum("count");
            case TOTALS -> {
                mode = any(OutputMode.Update(), OutputMode.Complete());
                yield rows.groupBy("key").agg(sum);
            }
            case GROUP_STATE ->
                byKey(rows)
                        .flatMapGroupsWithState(
                                new AwkwardFunction(Timeouts.EVENT_TIME, true),
                                OutputMode.Append(),
                                Encoders.bean(AwkwardFunction.Tally.class),
                                Encoders.STRING(),
                                GroupStateTimeout.EventTimeTimeout())
                        .toDF();
            default -> {
                boolean byClock = any("clock", "event time").equals("clock");
                yield byKey(rows)
                        .transformWithState(
                                new AwkwardProcessor(byClock),
                                byClock ? TimeMode.ProcessingTime() : TimeMode.EventTime(),
                                OutputMode.Append(),
                                Encoders.STRING())
                        .toDF();
            }
        };
    }

    private static KeyValueGroupedDataset<String, Ping> byKey(Dataset<Row> rows) {
        return rows.as(Encoders.bean(Ping.class))
                .groupByKey((MapFunction<Ping, String>) Ping::getKey, Encoders.STRING());
    }
}

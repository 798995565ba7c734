package dev.statekit.bench;

import dev.statekit.harness.internals.spark.Feed;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.GroupState;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StreamingQuery;

/**
 * The baseline: the standard scenario, 20 events on 3 keys in 5 batches, tested as one would without the kit. The cold
 * baseline copies this file and {@link Feed}, a thin {@code MemoryStream}, into a project that has only Spark and JUnit.
 */
public final class PlainExample {
    private PlainExample() {}

    /** The event of the standard scenario. */
    public static final class Click implements Serializable {
        private static final long serialVersionUID = 1L;
        private String user = "";
        private Instant at = Instant.EPOCH;

        public String getUser() {
            return user;
        }

        public void setUser(String user) {
            this.user = user;
        }

        public Instant getAt() {
            return at;
        }

        public void setAt(Instant at) {
            this.at = at;
        }
    }

    /** Counts a user's clicks until the user has been idle for ten seconds of event time. */
    public static final class Count implements FlatMapGroupsWithStateFunction<String, Click, Long, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public Iterator<String> call(String user, Iterator<Click> clicks, GroupState<Long> state) {
            List<String> rows = new ArrayList<>();
            long count = state.exists() ? state.get() : 0;
            long newest = state.getCurrentWatermarkMs();
            while (clicks.hasNext()) {
                newest = Math.max(newest, clicks.next().getAt().toEpochMilli());
                rows.add(user + "=" + ++count);
            }
            if (state.hasTimedOut()) {
                state.remove();
            } else {
                state.update(count);
                state.setTimeoutTimestamp(newest + 10_000);
            }
            return rows.iterator();
        }
    }

    static Click click(String user, Instant at) {
        Click click = new Click();
        click.setUser(user);
        click.setAt(at);
        return click;
    }

    /** The suffix goes on each key. */
    static List<List<Click>> batches(String suffix) {
        List<List<Click>> batches = new ArrayList<>();
        for (int n = 0; n < 20; n++) {
            if (n % 4 == 0) {
                batches.add(new ArrayList<>());
            }
            batches.get(n / 4).add(click("abc".charAt(n % 3) + suffix, Instant.ofEpochSecond(1_772_452_800L + n)));
        }
        return batches;
    }

    /** Spark's defaults, but for one shuffle partition. */
    public static SparkSession session() {
        return SparkSession.builder()
                .master("local[2]")
                .config("spark.sql.shuffle.partitions", "1")
                .getOrCreate();
    }

    /** Returns how many rows came out, which should be 20. */
    public static int run(SparkSession spark) throws TimeoutException {
        return run(
                spark,
                clicks -> clicks.withWatermark("at", "5 seconds")
                        .groupByKey((MapFunction<Click, String>) Click::getUser, Encoders.STRING())
                        .flatMapGroupsWithState(
                                new Count(),
                                OutputMode.Append(),
                                Encoders.LONG(),
                                Encoders.STRING(),
                                GroupStateTimeout.EventTimeTimeout()),
                batches(""));
    }

    static int run(SparkSession spark, Function<Dataset<Click>, ? extends Dataset<?>> wiring, List<List<Click>> batches)
            throws TimeoutException {
        Feed<Click> feed = new Feed<>(spark, Encoders.bean(Click.class));
        StreamingQuery query = wiring.apply(feed.stream())
                .writeStream()
                .format("memory")
                .queryName("rows")
                .start();
        for (List<Click> batch : batches) {
            feed.add(batch);
            query.processAllAvailable();
        }
        query.stop();
        return spark.table("rows").collectAsList().size();
    }
}

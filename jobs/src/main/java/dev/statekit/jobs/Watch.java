package dev.statekit.jobs;

import io.delta.tables.DeltaTable;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StateOperatorProgress;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.StreamingQueryProgress;

/** Runs a query to its end or to a stop signal, and prints a line of figures as batches finish. */
final class Watch {
    private static final long POLL_MILLIS = 100;
    /** The totals are queries too. A pause of this many times their cost keeps them from slowing the job. */
    private static final int REST = 3;

    private final Supplier<String> totals;
    private final StopSignal stop;
    private final PrintWriter out;
    private long shown = -1;

    Watch(Supplier<String> totals, StopSignal stop, PrintWriter out) {
        this.totals = totals;
        this.stop = stop;
        this.out = out;
    }

    static String rowsIn(SparkSession spark, String table) {
        long rows = DeltaTable.isDeltaTable(spark, table)
                ? spark.read().format("delta").load(table).count()
                : 0;
        return String.format(Locale.ROOT, "rows %,d", rows);
    }

    void run(Callable<StreamingQuery> start) throws Exception {
        follow(start.call());
        out.println((stop.received() ? "Stopped: " : "Caught up: ") + totals.get()
                + ". The same command goes on from here.");
    }

    private void follow(StreamingQuery query) throws StreamingQueryException, TimeoutException {
        try {
            long next = System.nanoTime();
            while (!stop.received() && !query.awaitTermination(POLL_MILLIS)) {
                long now = System.nanoTime();
                if (now - next >= 0) {
                    showNewestBatch(query);
                    next = now + (1 + REST) * (System.nanoTime() - now);
                }
            }
        } finally {
            query.stop();
        }
        showNewestBatch(query);
    }

    private void showNewestBatch(StreamingQuery query) {
        Arrays.stream(query.recentProgress())
                // Spark also reports on triggers that found nothing to do.
                .filter(progress -> progress.durationMs().containsKey("addBatch") && progress.batchId() > shown)
                .reduce((older, newer) -> newer)
                .ifPresent(this::show);
    }

    private void show(StreamingQueryProgress progress) {
        shown = progress.batchId();
        Instant watermark = Instant.parse(progress.eventTime().getOrDefault("watermark", Instant.EPOCH.toString()));
        long keys = 0;
        long bytes = 0;
        for (StateOperatorProgress state : progress.stateOperators()) {
            keys += state.numRowsTotal();
            bytes += state.memoryUsedBytes();
        }
        out.printf(
                Locale.ROOT,
                "Batch %d: %s, watermark %s, state %,d keys in %,.1f MB%n",
                shown,
                totals.get(),
                watermark.equals(Instant.EPOCH) ? "none" : watermark,
                keys,
                bytes / 1e6);
    }
}

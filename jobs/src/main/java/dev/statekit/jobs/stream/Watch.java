package dev.statekit.jobs.stream;

import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.streaming.StateOperatorProgress;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.StreamingQueryProgress;

/** Runs a query to its end or to a stop signal, and prints a line of figures as batches finish. */
public final class Watch {
    private static final long POLL_MILLIS = 100;
    /** The totals are queries too. A pause of this many times their cost keeps them from slowing the job. */
    private static final int REST = 3;

    private final Terms terms;
    private final StopSignal stop;
    private final PrintWriter out;
    private long shown = -1;

    public Watch(Terms terms, StopSignal stop, PrintWriter out) {
        this.terms = terms;
        this.stop = stop;
        this.out = out;
    }

    public void run(Callable<StreamingQuery> start) throws Exception {
        terms.audit();
        try {
            follow(start.call());
        } catch (StreamingQueryException e) {
            BadInput refusal = ExceptionUtils.throwableOfType(e, BadInput.class);
            if (refusal != null) {
                throw refusal;
            }
            // A table that vanished is the better explanation.
            terms.audit();
            throw e;
        }
        terms.audit();
        out.println((stop.received() ? "Stopped: " : "Caught up: ") + terms.totals()
                + ". The same command goes on from here.");
    }

    private void follow(StreamingQuery query) throws StreamingQueryException, TimeoutException, IOException {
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

    private void showNewestBatch(StreamingQuery query) throws IOException {
        Optional<StreamingQueryProgress> newest = Arrays.stream(query.recentProgress())
                // Spark also reports on triggers that found nothing to do.
                .filter(progress -> progress.durationMs().containsKey("addBatch") && progress.batchId() > shown)
                .reduce((older, newer) -> newer);
        if (newest.isPresent()) {
            terms.audit();
            show(newest.get());
        }
    }

    private void show(StreamingQueryProgress progress) throws IOException {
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
                terms.totals(),
                watermark.equals(Instant.EPOCH) ? "none" : watermark,
                keys,
                bytes / 1e6);
    }
}

package dev.statekit.workshop.run;

import dev.statekit.harness.internals.Feed;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.IntConsumer;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/** Streams an event log through a chain step, and keeps each row's chain and position. */
final class ChainedLog {
    private static final int ROWS_A_BATCH = 100_000;

    /** The log is in time order, so the watermark need only let a tie across two batches in. */
    private static final Duration LATENESS = Duration.ofMillis(1);

    private final EventLog log;
    private final String[] chainIds;
    private final int[] positions;
    private final Map<String, String> chains = new HashMap<>();
    private int done;
    private int repeated;

    ChainedLog(EventLog log) {
        this.log = log;
        chainIds = new String[log.size()];
        positions = new int[log.size()];
    }

    /** Tells {@code progress} how many rows have come out after each batch. */
    void stream(SparkSession spark, ChainStep step, Duration gap, IntConsumer progress) throws TimeoutException {
        Feed<Event> feed = new Feed<>(spark, Encoders.bean(Event.class));
        StreamingQuery query = step.chain(feed.stream(), gap, LATENESS)
                .writeStream()
                .option(
                        "checkpointLocation",
                        LocalSpark.folderInRunningSpark("chains").toString())
                .foreachBatch((VoidFunction2<Dataset<ChainedEvent>, Long>) (rows, id) -> keep(rows.collectAsList()))
                .start();
        try {
            for (int from = 0; from < log.size(); from += ROWS_A_BATCH) {
                int to = Math.min(log.size(), from + ROWS_A_BATCH);
                List<Event> events = new ArrayList<>(log.events(from, to));
                if (to == log.size()) {
                    events.add(log.closing());
                }
                feed.add(events);
                query.processAllAvailable();
                progress.accept(done);
            }
        } finally {
            query.stop();
        }
        if (done != log.size() || repeated > 0) {
            throw new BadInput("The answer gave " + done + " of " + log.size() + " rows, and repeated " + repeated
                    + ". Nothing was written. `kit check 08` shows why.");
        }
    }

    private void keep(List<ChainedEvent> rows) {
        for (ChainedEvent chained : rows) {
            int row = log.rowOf(chained.getId());
            if (row >= 0 && chainIds[row] != null) {
                repeated++;
            } else if (row >= 0) {
                chainIds[row] = chains.computeIfAbsent(chained.getChainId(), same -> same);
                positions[row] = Math.toIntExact(chained.getPosition());
                done++;
            }
        }
    }

    List<String> cells(int row) {
        return List.of(chainIds[row], Integer.toString(positions[row]));
    }

    int chains() {
        return chains.size();
    }

    int longest() {
        return Arrays.stream(positions).max().orElse(0);
    }
}

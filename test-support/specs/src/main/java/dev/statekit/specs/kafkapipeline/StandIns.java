package dev.statekit.specs.kafkapipeline;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;

import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;

/** The two steps that the checks hand to an answer. They act as lessons 08 and 11 do, and give neither away. */
final class StandIns implements ChainStep, Sequencer {
    private final Map<String, Taken> batches = new HashMap<>();
    private final Map<String, Long> rowsByTable = new HashMap<>();

    private final AtomicBoolean failing = new AtomicBoolean();

    private record Taken(List<Row> rows, long before) {}

    /** The row that {@link #chain} gives for an event. */
    static ChainedEvent rowOf(Event event, Duration gap) {
        return ChainedEvent.of(event, event.getId() + " with gap " + gap, 1);
    }

    void failOnce() {
        failing.set(true);
    }

    /** Each event is a chain of its own. It waits in state for the watermark, and copies and late events are dropped. */
    @Override
    public Dataset<ChainedEvent> chain(Dataset<Event> events, Duration gap, Duration lateness) {
        return events.withWatermark("at", lateness.toMillis() + " milliseconds")
                .groupBy("key", "id", "type", "at")
                .agg(max(lit(1L)).as("position"))
                .select(
                        col("key"),
                        col("id"),
                        col("type"),
                        col("at"),
                        concat(col("id"), lit(" with gap " + gap)).as("chainId"),
                        col("position"))
                .as(Encoders.bean(ChainedEvent.class));
    }

    /** Counts in memory, which only a test can afford, and commits to a real table, so that a crash can fall there. */
    @Override
    public Dataset<Row> append(Dataset<Row> rows, String batch, Sequence sequence) {
        if (failing.getAndSet(false)) {
            throw new IllegalStateException("The table cannot be reached just now");
        }
        Dataset<Row> sorted =
                rows.coalesce(1).sortWithinPartitions(sequence.orderBy().toArray(Column[]::new));
        List<Row> given = new ArrayList<>(sorted.collectAsList());
        if (sequence.orderBy().isEmpty()) {
            Collections.shuffle(given, new Random(0));
        }
        List<Row> numbered = new ArrayList<>();
        Taken taken = take(given, batch, sequence.table());
        for (Row row : taken.rows) {
            Object[] cells = new Object[row.size() + 1];
            Arrays.setAll(
                    cells,
                    i -> i < row.size()
                            ? row.get(i)
                            : (Object) (sequence.start() + taken.before + numbered.size() + 1));
            numbered.add(RowFactory.create(cells));
        }
        Dataset<Row> stored =
                rows.sparkSession().createDataFrame(numbered, rows.schema().add(Sequence.NUMBER, DataTypes.LongType));
        if (!numbered.isEmpty()) {
            stored.coalesce(1)
                    .write()
                    .format("delta")
                    .mode("append")
                    .option("txnAppId", batch)
                    .option("txnVersion", 0)
                    .save(sequence.table());
        }
        return stored;
    }

    @Override
    public String microBatchName(SparkSession spark, long batchId) {
        String query = spark.sparkContext().getLocalProperty("sql.streaming.queryId");
        return Objects.requireNonNull(query, "Not inside foreachBatch") + "/" + batchId;
    }

    private synchronized Taken take(List<Row> rows, String batch, String table) {
        Taken taken = batches.get(table + batch);
        if (taken == null) {
            taken = new Taken(rows, rowsByTable.merge(table, (long) rows.size(), Long::sum) - rows.size());
            if (!rows.isEmpty()) {
                batches.put(table + batch, taken);
            }
        } else if (!new HashSet<>(rows).equals(new HashSet<>(taken.rows))) {
            throw new IllegalArgumentException("The sequencer has other rows under the name " + batch);
        }
        return taken;
    }
}

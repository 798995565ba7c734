package dev.statekit.lessons.gaplesssequence;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.sum;

import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import io.delta.exceptions.DeltaConcurrentModificationException;
import io.delta.tables.DeltaTable;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The table is its own counter, so one commit stores a batch, takes its numbers and marks it as done. */
public final class GaplessSequence implements Sequencer {
    private static final String BATCH = "_batch";
    private static final int ATTEMPTS = 100;

    @Override
    public Dataset<Row> append(Dataset<Row> rows, String batch, Sequence sequence) {
        SparkSession spark = rows.sparkSession();
        Places places = Places.of(rows, sequence.orderBy());
        Set<End> tried = new HashSet<>();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            // The end comes first. If a twin stores this batch after the look-up, the end is stale and the write void.
            End end = End.of(spark, sequence);
            boolean stored = isStored(rows, batch, sequence);
            if (!stored && places.size() == 0) {
                return places.rows().withColumn(Sequence.NUMBER, places.place());
            }
            if (stored || write(places, batch, sequence, end)) {
                return rowsOf(batch, spark, sequence);
            }
            tried.add(end);
        }
        // A rival that wins moves the end.
        if (tried.size() == 1) {
            throw End.changed(sequence, "it once had more than it has now. RESTORE it to a version that had them all");
        }
        throw new IllegalStateException(
                "Batch " + batch + " lost " + ATTEMPTS + " times to other writers of " + sequence.table());
    }

    /** The query's ID lives in the checkpoint: a restart keeps it, and a new checkpoint gets another. */
    @Override
    public String microBatchName(SparkSession spark, long batchId) {
        String query = spark.sparkContext().getLocalProperty("sql.streaming.queryId");
        return batchId + " of " + Objects.requireNonNull(query, "Not inside foreachBatch");
    }

    /** Delta voids a write whose txnVersion is not above the last. With the row count there, one writer per end wins. */
    private static boolean write(Places places, String batch, Sequence sequence, End end) {
        places.tasks().reset();
        try {
            places.rows()
                    .select(
                            places.place().plus(end.last()).as(Sequence.NUMBER),
                            lit(batch).as(BATCH),
                            col("*"))
                    .write()
                    .format("delta")
                    .mode("append")
                    .option("txnAppId", "sequence")
                    .option("txnVersion", end.rows())
                    .option("userMetadata", end.plus(places.size()).note())
                    .option("delta.appendOnly", true)
                    // Look-ups rest on the statistics of the first two columns. More would slow each write.
                    .option("delta.dataSkippingNumIndexedCols", 2)
                    .option("delta.dataSkippingStringPrefixLength", 256)
                    .option("parquet.enable.dictionary#" + Sequence.NUMBER, false)
                    .save(sequence.table());
        } catch (DeltaConcurrentModificationException rivalCameFirst) {
            return false;
        }
        // Delta skips a stale write without a word, and then no task has run.
        return !places.tasks().isZero();
    }

    private static boolean isStored(Dataset<Row> rows, String batch, Sequence sequence) {
        if (!DeltaTable.isDeltaTable(rows.sparkSession(), sequence.table())) {
            return false;
        }
        Dataset<Row> stored = rowsOf(batch, rows.sparkSession(), sequence).drop(Sequence.NUMBER);
        // Delta would fill a missing column with nulls.
        if (!Set.of(stored.columns()).equals(Set.of(rows.columns()))) {
            throw new IllegalArgumentException(sequence.table() + " has other columns than batch " + batch);
        }
        if (stored.isEmpty()) {
            return false;
        }
        if (differ(stored, rows)) {
            throw new IllegalArgumentException("Batch " + batch + " is already stored with other rows");
        }
        return true;
    }

    /** Rows count +1 on one side and -1 on the other, so equal sides cancel out. */
    private static boolean differ(Dataset<Row> stored, Dataset<Row> rows) {
        Column row = struct(Places.columns(rows).toArray(Column[]::new)).as("row");
        return !stored.select(row, lit(1).as("side"))
                .union(rows.select(row, lit(-1)))
                .groupBy("row")
                .agg(sum("side").as("surplus"))
                .where("surplus != 0")
                .isEmpty();
    }

    private static Dataset<Row> rowsOf(String batch, SparkSession spark, Sequence sequence) {
        return spark.read()
                .format("delta")
                .load(sequence.table())
                .where(col(BATCH).equalTo(batch))
                .drop(BATCH);
    }
}

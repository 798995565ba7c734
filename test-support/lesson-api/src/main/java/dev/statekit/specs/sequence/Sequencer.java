package dev.statekit.specs.sequence;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Appends rows to a Delta table with the next numbers of a sequence. In a stream:
 *
 * <pre>{@code
 * stream.writeStream().foreachBatch((Dataset<Row> rows, Long batchId) -> {
 *     sequencer.append(rows, sequencer.microBatchName(rows.sparkSession(), batchId), Sequence.at(table));
 * });
 * }</pre>
 */
public interface Sequencer {
    /**
     * Stores the rows with their numbers, unless a batch of this name is stored already.
     *
     * @return the batch as it is stored: the rows' columns and {@link Sequence#NUMBER}
     * @throws IllegalArgumentException if other rows are stored under this name
     */
    Dataset<Row> append(Dataset<Row> rows, String batch, Sequence sequence);

    /** Called inside {@code foreachBatch}: the name under which to append this micro-batch. */
    String microBatchName(SparkSession spark, long batchId);
}

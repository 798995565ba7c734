package dev.statekit.jobs.table;

import static org.apache.spark.sql.functions.col;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * An input's rows in Spark.
 *
 * @param rows has the columns {@code place}, which sorts in the input's order, and {@code cells}
 * @param slices into how many parts to cut the input, so that the driver can hold any one
 */
public record Placed(Dataset<Row> rows, int slices) {
    /** Puts anything with a {@code place} into the input's order. */
    public Dataset<Row> inOrder(Dataset<Row> results) {
        return results.repartitionByRange(slices, col("place")).sortWithinPartitions("place");
    }
}

package dev.statekit.specs.mergingchains;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Keeps a Delta table with one row for each key: the strings {@code key} and {@code chain_id}, and any other columns. */
public interface ChainTable {
    /**
     * Brings the table up to date with one batch, and creates it if need be.
     *
     * @param events the strings {@code key} and {@code linked}, which may be null, and the timestamp {@code at}
     */
    void link(Dataset<Row> events, String table);

    /**
     * Tells which chain each ID stands for today.
     *
     * @param ids distinct strings in the column {@code id}
     * @return {@code id} and {@code chain_id}: one row for each ID that the table has ever shown, none for any other
     */
    Dataset<Row> resolve(Dataset<Row> ids, String table);
}

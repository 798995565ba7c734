package dev.statekit.lessons.mergingchains;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.mergingchains.ChainTable;
import io.delta.tables.DeltaTable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Keeps each key's chain ID in a Delta table, and merges chains that an event links. */
public final class MergingChains implements ChainTable {

    @Override
    public void link(Dataset<Row> events, String table) {
        // TODO: work out which keys are new and which change their chain, and save their rows.
        throw new NotStarted();
    }

    @Override
    public Dataset<Row> resolve(Dataset<Row> ids, String table) {
        // TODO: return each ID that was ever given, with the ID that its chain has today.
        throw new NotStarted();
    }

    /** Inserts or replaces these rows by key, in one commit. It creates the table if there is none. */
    static void save(Dataset<Row> changed, String table) {
        if (!DeltaTable.isDeltaTable(changed.sparkSession(), table)) {
            changed.write().format("delta").save(table);
            return;
        }
        DeltaTable.forPath(changed.sparkSession(), table)
                .as("stored")
                .merge(changed.as("changed"), "stored.key = changed.key")
                .whenMatched()
                .updateAll()
                .whenNotMatched()
                .insertAll()
                .execute();
    }
}

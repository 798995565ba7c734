package dev.statekit.lessons.gaplesssequence;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import io.delta.tables.DeltaTable;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Appends rows to a Delta table with the next numbers, whatever crashes and whoever else is writing. */
public final class GaplessSequence implements Sequencer {

    @Override
    public Dataset<Row> append(Dataset<Row> rows, String batch, Sequence sequence) {
        // TODO: store the rows with the next numbers, unless this batch is stored already. Return them as stored.
        throw new NotStarted();
    }

    @Override
    public String microBatchName(SparkSession spark, long batchId) {
        // TODO: return a name that a replay of this micro-batch gets again, and no other micro-batch ever gets.
        throw new NotStarted();
    }

    /** The table, if there is one yet. Each action on it reads the newest version. */
    static Optional<Dataset<Row>> read(SparkSession spark, String table) {
        return DeltaTable.isDeltaTable(spark, table)
                ? Optional.of(spark.read().format("delta").load(table))
                : Optional.empty();
    }

    /** Inside {@code foreachBatch}: the ID that Spark made up for the query and keeps in its checkpoint. */
    static String queryId(SparkSession spark) {
        return Objects.requireNonNull(spark.sparkContext().getLocalProperty("sql.streaming.queryId"));
    }
}

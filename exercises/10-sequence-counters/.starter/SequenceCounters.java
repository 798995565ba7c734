package dev.statekit.lessons.sequencecounters;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.sequencecounters.Counter;
import dev.statekit.specs.sequencecounters.Counters;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The parts of the usual recipe for a sequence, with the counter in three places. */
public final class SequenceCounters implements Counters {

    @Override
    public Dataset<Row> number(Dataset<Row> rows, long last) {
        // TODO: add the column tno, with the numbers from last + 1 on.
        throw new NotStarted();
    }

    @Override
    public Counter inView(SparkSession spark, String name) {
        // TODO: return a Counter that lives in the view global_temp.<name>.
        throw new NotStarted();
    }

    @Override
    public Counter inFile(Path file) {
        // TODO: return a Counter that lives in this file.
        throw new NotStarted();
    }

    @Override
    public Counter inTable(SparkSession spark, String table) {
        // TODO: return a Counter that lives in the Delta table at this path.
        throw new NotStarted();
    }

    /** What the view and the table can hold. */
    static Dataset<Row> oneRow(SparkSession spark, long last) {
        return spark.createDataset(List.of(last), Encoders.LONG()).toDF("last");
    }
}

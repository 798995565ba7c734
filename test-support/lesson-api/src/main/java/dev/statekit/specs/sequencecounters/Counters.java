package dev.statekit.specs.sequencecounters;

import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The parts of the usual recipe for a sequence. One run of it is:
 *
 * <pre>{@code
 * counter.init(start);
 * long last = counter.read();
 * save(counters.number(rows, last));
 * counter.write(last + rows.count());
 * }</pre>
 */
public interface Counters {
    /** The rows with one more column, {@code tno}: the longs from {@code last + 1} on, in any order. */
    Dataset<Row> number(Dataset<Row> rows, long last);

    /** A counter in the global temporary view {@code global_temp.<name>}. */
    Counter inView(SparkSession spark, String name);

    /** A counter in this file, whose folder exists. */
    Counter inFile(Path file);

    /** A counter in the Delta table at this path. */
    Counter inTable(SparkSession spark, String table);
}

package dev.statekit.lessons.gaplesssequence;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.spark_partition_id;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;

/**
 * Gives a batch's rows the places 1 to {@code size}, with no copy and no single partition.
 *
 * @param tasks counts the tasks that have read {@code rows}
 */
record Places(Dataset<Row> rows, Column place, long size, LongAccumulator tasks) {
    /** A row's place is the size of all earlier partitions plus its index in its own. Only the sizes reach the driver. */
    static Places of(Dataset<Row> input, List<Column> orderBy) {
        SparkSession spark = input.sparkSession();
        // The rows' own values settle ties, since their order of arrival changes from run to run.
        List<Column> order = new ArrayList<>(orderBy);
        order.addAll(columns(input));
        Column[] keys = order.toArray(Column[]::new);

        // Counting and writing are two passes. A Dataset is planned anew for each, but an RDD keeps its partitions.
        Encoder<Row> encoder = losslessEncoder(input);
        JavaRDD<Row> parts = (orderBy.isEmpty() ? input : input.repartitionByRange(keys))
                .as(encoder)
                .javaRDD();
        long[] before = Stream.concat(Stream.of(0L), parts.mapPartitions(Places::count).collect().stream())
                .mapToLong(Long::longValue)
                .toArray();
        Arrays.parallelPrefix(before, Long::sum);

        LongAccumulator tasks = spark.sparkContext().longAccumulator();
        JavaRDD<Row> counted = parts.mapPartitionsWithIndex(
                (part, rows) -> {
                    tasks.add(1);
                    return exactly(before[part + 1] - before[part], rows);
                },
                true);
        // An encoder drops the columns' metadata.
        Dataset<Row> rows = spark.createDataset(counted.rdd(), encoder).to(input.schema());
        Column index = monotonically_increasing_id().bitwiseAND((1L << 33) - 1);
        return new Places(
                orderBy.isEmpty() ? rows : rows.sortWithinPartitions(keys),
                get(lit(before), spark_partition_id()).plus(index).plus(1),
                before[before.length - 1],
                tasks);
    }

    /** The columns in order of their names, so that their order in the batch does not matter. */
    static List<Column> columns(Dataset<Row> rows) {
        return Stream.of(rows.columns())
                .sorted()
                .map(name -> col("`" + name.replace("`", "``") + "`"))
                .toList();
    }

    private static Iterator<Long> count(Iterator<Row> rows) {
        long count = 0;
        for (; rows.hasNext(); rows.next()) {
            count++;
        }
        return List.of(count).iterator();
    }

    /** A source that changed since the count would leave a gap or a repeat, so it fails the write before its commit. */
    private static Iterator<Row> exactly(long size, Iterator<Row> rows) {
        return new Iterator<>() {
            private long left = size;

            @Override
            public boolean hasNext() {
                if (rows.hasNext() != (left > 0)) {
                    throw new IllegalStateException("The batch changed while it was numbered. Persist it first.");
                }
                return left > 0;
            }

            @Override
            public Row next() {
                left--;
                return rows.next();
            }
        };
    }

    /** By default a row holds java.sql dates, which are slow to convert and have another calendar than Spark's. */
    private static Encoder<Row> losslessEncoder(Dataset<Row> rows) {
        SparkSession javaTime = rows.sparkSession().newSession();
        javaTime.conf().set("spark.sql.datetime.java8API.enabled", true);
        return javaTime.withActive(() -> Encoders.row(rows.schema()));
    }
}

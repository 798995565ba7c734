package dev.statekit.lessons.gaplesssequence;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.shiftrightunsigned;
import static org.apache.spark.sql.functions.spark_partition_id;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.xxhash64;

import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import io.delta.exceptions.DeltaConcurrentModificationException;
import io.delta.tables.DeltaTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The table is its own counter, so one commit stores a batch, takes its numbers and marks it as done. */
public final class GaplessSequence implements Sequencer {
    private static final String BATCH = "_batch";
    private static final String DIGEST = "_digest";
    private static final int ATTEMPTS = 100;

    /** A batch's rows, each row's place from 1 to size, and a digest that ignores their order. */
    private record Placed(Dataset<Row> rows, Column place, long size, long digest) {}

    /** How many rows the table has, and the last number among them. */
    private record End(long rows, long last) {}

    @Override
    public Dataset<Row> append(Dataset<Row> rows, String batch, Sequence sequence) {
        SparkSession spark = rows.sparkSession();
        Placed placed = place(sorted(rows, sequence.orderBy()));
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            // The end is read first. If a twin stores this batch after the look-up, the end is stale and the write is
            // void.
            End end = endOf(spark, sequence);
            Optional<Dataset<Row>> stored = find(spark, sequence, batch, placed);
            if (stored.isEmpty() && placed.size() > 0) {
                try {
                    write(placed, batch, sequence, end);
                } catch (DeltaConcurrentModificationException rivalCameFirst) {
                    continue;
                }
                // Delta skips a stale write without a word, so only the table can tell.
                stored = find(spark, sequence, batch, placed);
            }
            if (stored.isPresent() || placed.size() == 0) {
                return stored.orElseGet(() -> placed.rows().withColumn(Sequence.NUMBER, placed.place()));
            }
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
    private static void write(Placed placed, String batch, Sequence sequence, End end) {
        // Delta keeps statistics for the first 32 columns only, and both reads below rest on them.
        placed.rows()
                .select(
                        placed.place().plus(end.last()).as(Sequence.NUMBER),
                        lit(batch).as(BATCH),
                        lit(placed.digest()).as(DIGEST),
                        col("*"))
                .write()
                .format("delta")
                .mode("append")
                .option("txnAppId", "sequence")
                .option("txnVersion", end.rows())
                .option("delta.appendOnly", true)
                .option("delta.dataSkippingStringPrefixLength", 256)
                .save(sequence.table());
    }

    private static End endOf(SparkSession spark, Sequence sequence) {
        return read(spark, sequence)
                .map(table -> table.agg(count(lit(1)), max(Sequence.NUMBER)).first())
                .filter(end -> end.getLong(0) > 0)
                .map(end -> new End(end.getLong(0), end.getLong(1)))
                .orElse(new End(0, sequence.start()));
    }

    private static Optional<Dataset<Row>> find(SparkSession spark, Sequence sequence, String batch, Placed placed) {
        return read(spark, sequence).flatMap(table -> {
            // Delta would fill a missing column with nulls.
            if (!Set.of(table.drop(Sequence.NUMBER, BATCH, DIGEST).columns())
                    .equals(Set.of(placed.rows().columns()))) {
                throw new IllegalArgumentException(sequence.table() + " has other columns than batch " + batch);
            }
            Dataset<Row> stored = table.where(col(BATCH).equalTo(batch));
            List<Row> digest = stored.select(DIGEST).takeAsList(1);
            if (!digest.isEmpty() && digest.get(0).getLong(0) != placed.digest()) {
                throw new IllegalArgumentException("Batch " + batch + " is already stored with other rows");
            }
            return digest.isEmpty() ? Optional.empty() : Optional.of(stored.drop(BATCH, DIGEST));
        });
    }

    /** The rows' own values settle ties, since their order of arrival changes from run to run. */
    private static Dataset<Row> sorted(Dataset<Row> rows, List<Column> orderBy) {
        List<Column> keys = new ArrayList<>(orderBy);
        keys.addAll(columns(rows));
        return orderBy.isEmpty() ? rows : rows.orderBy(keys.toArray(Column[]::new));
    }

    /** A row's place is the size of all earlier partitions plus its index in its own. Only the sizes reach the driver. */
    private static Placed place(Dataset<Row> input) {
        // Counting and writing are two passes, which must see the same rows in the same partitions.
        Dataset<Row> rows = input.localCheckpoint(false);
        Column hash = xxhash64(
                columns(rows).stream().flatMap(c -> Stream.of(c, c.isNull())).toArray(Column[]::new));
        List<Row> partitions = rows.select(
                        spark_partition_id().as("id"),
                        shiftrightunsigned(hash, 33).as("hash"))
                .groupBy("id")
                .agg(count(lit(1)), sum("hash"))
                .collectAsList();
        long[] before =
                new long[partitions.stream().mapToInt(p -> p.getInt(0)).max().orElse(0) + 2];
        partitions.forEach(p -> before[p.getInt(0) + 1] = p.getLong(1));
        Arrays.parallelPrefix(before, Long::sum);
        Column index = monotonically_increasing_id().bitwiseAND((1L << 33) - 1);
        return new Placed(
                rows,
                get(lit(before), spark_partition_id()).plus(index).plus(1),
                before[before.length - 1],
                partitions.stream().mapToLong(p -> p.getLong(2)).sum());
    }

    private static Optional<Dataset<Row>> read(SparkSession spark, Sequence sequence) {
        return Optional.of(sequence.table())
                .filter(path -> DeltaTable.isDeltaTable(spark, path))
                .map(spark.read().format("delta")::load);
    }

    private static List<Column> columns(Dataset<Row> rows) {
        return Stream.of(rows.columns())
                .sorted()
                .map(name -> col("`" + name.replace("`", "``") + "`"))
                .toList();
    }
}

package dev.statekit.alternatives.gaplesssequence;

import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import io.delta.tables.DeltaTable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * A second right answer, with two commits: a MERGE reserves a range in a ledger, and an idempotent append fills it. A
 * crash between them leaves a gap until the batch runs again.
 */
public final class GaplessSequence implements Sequencer {
    private static final StructType LEDGER = new StructType()
            .add("batch", DataTypes.StringType)
            .add("after", DataTypes.LongType)
            .add("size", DataTypes.LongType)
            .add("hash", DataTypes.LongType);

    @Override
    public Dataset<Row> append(Dataset<Row> rows, String batch, Sequence sequence) {
        SparkSession spark = rows.sparkSession();
        // Always sorted, so that a second run puts each row in the same place.
        List<Column> order = new ArrayList<>(sequence.orderBy());
        Arrays.stream(rows.columns()).map(rows::col).forEach(order::add);
        JavaRDD<Row> sorted = rows.orderBy(order.toArray(Column[]::new)).javaRDD();
        // By default, JSON drops a time's microseconds.
        Column json = functions.to_json(
                functions.struct(rows.col("*")), Map.of("timestampFormat", "yyyy-MM-dd HH:mm:ss.SSSSSSXXX"));
        long[] totals = rows.select(json)
                .javaRDD()
                .map(row -> new long[] {
                    1, ByteBuffer.wrap(DigestUtils.sha256(row.getString(0))).getLong()
                })
                .fold(new long[2], (a, b) -> new long[] {a[0] + b[0], a[1] + b[1]});

        Row range = reserve(spark, sequence, batch, totals[0], totals[1]);
        if (range.getLong(2) != totals[0] || range.getLong(3) != totals[1]) {
            throw new IllegalArgumentException(batch + " was reserved for other rows");
        }
        long after = range.getLong(1);
        JavaRDD<Row> withNumbers = sorted.zipWithIndex().map(pair -> {
            Object[] cells = new Object[pair._1().length() + 1];
            Arrays.setAll(cells, i -> i < cells.length - 1 ? pair._1().get(i) : after + 1 + pair._2());
            return RowFactory.create(cells);
        });
        Dataset<Row> numbered =
                spark.createDataFrame(withNumbers, rows.schema().add(Sequence.NUMBER, DataTypes.LongType));
        while (true) {
            try {
                numbered.write()
                        .format("delta")
                        .mode("append")
                        .option("txnAppId", batch)
                        .option("txnVersion", 0)
                        .save(sequence.table());
                return numbered;
            } catch (ConcurrentModificationException e) {
                // A rival created the table, or a twin wrote this batch. Either way the next try settles it.
            }
        }
    }

    @Override
    public String microBatchName(SparkSession spark, long batchId) {
        return spark.sparkContext().getLocalProperty("sql.streaming.queryId") + "/" + batchId;
    }

    private static Row reserve(SparkSession spark, Sequence sequence, String batch, long size, long hash) {
        String ledger = sequence.table() + "-ledger";
        while (true) {
            List<Row> ranges = DeltaTable.isDeltaTable(spark, ledger)
                    ? spark.read().format("delta").load(ledger).collectAsList()
                    : List.of();
            Optional<Row> own = ranges.stream()
                    .filter(range -> range.getString(0).equals(batch))
                    .findAny();
            long after = sequence.start()
                    + ranges.stream().mapToLong(range -> range.getLong(2)).sum();
            Row wanted = RowFactory.create(batch, after, size, hash);
            if (own.isPresent() || size == 0) {
                return own.orElse(wanted);
            }
            Dataset<Row> source = spark.createDataFrame(List.of(wanted), LEDGER).coalesce(1);
            try {
                if (ranges.isEmpty()) {
                    source.write().format("delta").save(ledger);
                } else {
                    DeltaTable.forPath(spark, ledger)
                            .as("taken")
                            .merge(source.as("wanted"), "taken.after = wanted.after")
                            .whenNotMatched()
                            .insertAll()
                            .execute();
                }
            } catch (Exception e) {
                if (!(e instanceof ConcurrentModificationException)
                        && !(ranges.isEmpty() && DeltaTable.isDeltaTable(spark, ledger))) {
                    throw e;
                }
            }
        }
    }
}

package dev.statekit.specs.gaplesssequence;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A named batch of sales, already cut into partitions. */
record Batch(String name, List<List<Row>> partitions) {
    static final StructType SCHEMA = new StructType()
            .add("Shop", DataTypes.StringType)
            .add("amount", DataTypes.LongType)
            .add("order-note", DataTypes.StringType);

    static Row sale(@Nullable String shop, @Nullable Integer amount, @Nullable String note) {
        return RowFactory.create(shop, amount == null ? null : amount.longValue(), note);
    }

    /** Rows that no other batch has, in three partitions: a small one, an empty one and a large one. */
    static Batch of(String name, int size) {
        List<Row> rows =
                IntStream.range(0, size).mapToObj(n -> sale(name, n, null)).toList();
        return new Batch(name, List.of(rows.subList(0, size / 3), List.of(), rows.subList(size / 3, size)));
    }

    static Batch of(String name, List<Row> rows, int partitions) {
        return new Batch(
                name,
                IntStream.range(0, partitions)
                        .mapToObj(p -> rows.subList(p * rows.size() / partitions, (p + 1) * rows.size() / partitions))
                        .toList());
    }

    /** The same batch as another run may get it: backwards, and cut differently. */
    Batch rearranged() {
        List<Row> rows = new ArrayList<>(rows());
        Collections.reverse(rows);
        return of(name, rows, partitions.size() == 2 ? 3 : 2);
    }

    List<Row> rows() {
        return partitions.stream().flatMap(List::stream).toList();
    }

    Dataset<Row> in(SparkSession spark, StructType schema) {
        List<ArrayList<Row>> serializable =
                partitions.stream().map(ArrayList::new).toList();
        return spark.createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext())
                        .parallelize(serializable, partitions.size())
                        .flatMap(ArrayList::iterator),
                schema);
    }
}

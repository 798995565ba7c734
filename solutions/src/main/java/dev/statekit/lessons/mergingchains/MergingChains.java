package dev.statekit.lessons.mergingchains;

import static java.util.Objects.requireNonNull;
import static java.util.function.BinaryOperator.minBy;
import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sha2;
import static org.apache.spark.sql.functions.unix_micros;

import dev.statekit.specs.mergingchains.ChainTable;
import io.delta.tables.DeltaTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * A chain's ID is the hash of its oldest key. Each row keeps the ID that it was first stored with, so it says where
 * that ID leads today, and one commit settles a batch.
 */
public final class MergingChains implements ChainTable {
    private static final StructType TABLE = new StructType()
            .add("key", DataTypes.StringType)
            .add("chain_id", DataTypes.StringType)
            .add("since", DataTypes.LongType)
            .add("first_id", DataTypes.StringType);

    /** A chain, and the time of its first event in microseconds. */
    record Chain(String id, long since) {
        static final Comparator<Chain> OLDEST_FIRST =
                Comparator.comparingLong(Chain::since).thenComparing(Chain::id);

        Row row(String key) {
            return RowFactory.create(key, id, since, id);
        }
    }

    @Override
    public void link(Dataset<Row> events, String table) {
        SparkSession spark = events.sparkSession();
        List<Row> links = events.select(col("key"), coalesce(col("linked"), col("key")), unix_micros(col("at")))
                .collectAsList();

        // A key starts in its stored chain, or else in a new one of its own.
        Map<String, Chain> fresh = new HashMap<>();
        for (Row link : links) {
            for (String key : List.of(link.getString(0), link.getString(1))) {
                fresh.merge(key, new Chain(DigestUtils.sha256Hex(key), link.getLong(2)), minBy(Chain.OLDEST_FIRST));
            }
        }
        Map<String, Chain> chainOf = new HashMap<>(fresh);
        boolean exists = DeltaTable.isDeltaTable(spark, table);
        if (exists) {
            Dataset<Row> keys = spark.createDataset(List.copyOf(fresh.keySet()), Encoders.STRING())
                    .toDF("key");
            for (Row row : read(spark, table).join(broadcast(keys), "key").collectAsList()) {
                chainOf.put(row.getString(0), new Chain(row.getString(1), row.getLong(2)));
                fresh.remove(row.getString(0));
            }
        }

        Map<Chain, Chain> absorbedBy = new HashMap<>();
        for (Row link : links) {
            List<Chain> ends = Stream.of(link.getString(0), link.getString(1))
                    .map(key -> survivor(absorbedBy, requireNonNull(chainOf.get(key))))
                    .distinct()
                    .sorted(Chain.OLDEST_FIRST)
                    .toList();
            if (ends.size() == 2) {
                absorbedBy.put(ends.get(1), ends.get(0));
            }
        }

        List<Row> newRows = new ArrayList<>();
        fresh.forEach((key, chain) -> newRows.add(survivor(absorbedBy, chain).row(key)));
        List<Row> moves = List.copyOf(absorbedBy.keySet()).stream()
                .map(old -> survivor(absorbedBy, old).row(old.id()))
                .toList();
        Dataset<Row> added = spark.createDataFrame(newRows, TABLE);
        if (!exists) {
            added.write().format("delta").save(table);
        } else if (!newRows.isEmpty() || !moves.isEmpty()) {
            merge(added, spark.createDataFrame(moves, TABLE).withColumnRenamed("key", "old_id"), table);
        }
    }

    @Override
    public Dataset<Row> resolve(Dataset<Row> ids, String table) {
        return read(ids.sparkSession(), table)
                .select(col("first_id").as("id"), col("chain_id"))
                .join(ids, "id")
                .distinct();
    }

    /** Every key of an absorbed chain moves, not only those that the batch names. */
    private static void merge(Dataset<Row> added, Dataset<Row> moves, String table) {
        Dataset<Row> moved = read(added.sparkSession(), table)
                .select(col("key"), col("chain_id").as("old_id"), col("first_id"))
                .join(broadcast(moves.drop("first_id")), "old_id")
                .drop("old_id");
        DeltaTable.forPath(added.sparkSession(), table)
                .as("stored")
                .merge(added.unionByName(moved).as("changed"), "stored.key = changed.key")
                .withSchemaEvolution()
                .whenMatched()
                .updateAll()
                .whenNotMatched()
                .insertAll()
                .execute();
    }

    /** Union-find: follows merges to the oldest chain, and shortens the way for next time. */
    private static Chain survivor(Map<Chain, Chain> absorbedBy, Chain chain) {
        Chain at = chain;
        for (Chain next = absorbedBy.get(at); next != null; next = absorbedBy.get(at)) {
            absorbedBy.put(at, absorbedBy.getOrDefault(next, next));
            at = next;
        }
        return at;
    }

    /** A row from before there was a first_id may have shown its own key's hash. */
    private static Dataset<Row> read(SparkSession spark, String table) {
        return spark.read()
                .format("delta")
                .load(table)
                .to(TABLE)
                .withColumn("first_id", coalesce(col("first_id"), sha2(col("key"), 256)));
    }
}

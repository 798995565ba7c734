package dev.statekit.specs.kafkapipeline;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.unix_micros;

import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.sequence.Sequence;
import io.delta.tables.DeltaTable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** What a pipeline has written, with the events in the order of their numbers. A missing table is an empty one. */
public record Tables(List<Entry> events, List<Reject> rejects) {
    public record Entry(long number, ChainedEvent row) {}

    /** A record's place in Kafka. */
    public record Place(@Nullable String topic, int partition, long offset) {
        @Override
        public String toString() {
            return "partition " + partition + ", offset " + offset;
        }
    }

    public record Reject(
            Place place, @Nullable String value, @Nullable String reason) {}

    public static Tables read(SparkSession spark, String table, String rejects) {
        List<Entry> events = rows(
                        spark,
                        table,
                        col(Sequence.NUMBER),
                        col("key"),
                        col("id"),
                        col("type"),
                        unix_micros(col("at")),
                        col("chainId"),
                        col("position"))
                .stream()
                .map(Tables::entry)
                .sorted(Comparator.comparingLong(Entry::number))
                .toList();
        List<Reject> turnedAway = rows(
                        spark,
                        rejects,
                        col("topic"),
                        col("partition").cast("int"),
                        col("offset").cast("long"),
                        col("value").cast("string"),
                        col("reason"))
                .stream()
                .map(row -> new Reject(
                        new Place(row.getString(0), row.getInt(1), row.getLong(2)), row.getString(3), row.getString(4)))
                .toList();
        return new Tables(events, turnedAway);
    }

    private static Entry entry(Row row) {
        Instant at = Instant.EPOCH.plus(row.getLong(4), ChronoUnit.MICROS);
        return new Entry(
                row.getLong(0),
                new ChainedEvent(
                        row.getString(1), row.getString(2), row.getString(3), at, row.getString(5), row.getLong(6)));
    }

    private static List<Row> rows(SparkSession spark, String path, Column... columns) {
        return DeltaTable.isDeltaTable(spark, path)
                ? spark.read().format("delta").load(path).select(columns).collectAsList()
                : List.of();
    }
}

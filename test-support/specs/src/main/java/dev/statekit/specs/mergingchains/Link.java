package dev.statekit.specs.mergingchains;

import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** An event about a key, which may link it to another. It prints as {@code a@1} or {@code a-b@1}. */
record Link(String key, @Nullable String linked, int second) {
    private static final Instant EPOCH = Instant.parse("2025-03-01T09:00:00Z");
    private static final StructType SCHEMA = new StructType()
            .add("key", DataTypes.StringType)
            .add("linked", DataTypes.StringType)
            .add("at", DataTypes.TimestampType);

    static Link parse(String text) {
        String[] parts = text.split("[-@]", -1);
        return new Link(parts[0], parts.length > 2 ? parts[1] : null, Integer.parseInt(parts[parts.length - 1]));
    }

    static Dataset<Row> frame(SparkSession spark, List<Link> links) {
        List<Row> rows = links.stream()
                .map(link -> RowFactory.create(link.key, link.linked, Timestamp.from(EPOCH.plusSeconds(link.second))))
                .toList();
        return spark.createDataFrame(rows, SCHEMA);
    }

    List<String> keys() {
        return linked == null ? List.of(key) : List.of(key, linked);
    }

    Link inGroup(String group) {
        return new Link(key + group, linked == null ? null : linked + group, second);
    }

    @Override
    public String toString() {
        return String.join("-", keys()) + "@" + second;
    }
}

package dev.statekit.specs.mergingchains;

import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Turns stories into batches of events. The slowest story sets the pace, so each batch is later than all before it. */
final class Timetable {
    /** The first batch lies on both sides of 1970. */
    private static final Instant ORIGIN = Instant.EPOCH.minusNanos(4000);

    private static final StructType SCHEMA = StructType.fromDDL("key STRING, linked STRING, at TIMESTAMP");

    private Timetable() {}

    static Dataset<Row> batch(SparkSession spark, List<Story> stories, int batch) {
        Duration pace =
                stories.stream().map(Story::unit).max(Comparator.naturalOrder()).orElseThrow();
        List<Row> rows = stories.stream()
                .flatMap(story -> story.batch(batch).stream()
                        .map(link -> RowFactory.create(
                                link.key(),
                                link.linked(),
                                Timestamp.from(ORIGIN.plus(pace.multipliedBy(link.tick() / 10 * 10L))
                                        .plus(story.unit().multipliedBy(link.tick() % 10))))))
                .toList();
        return spark.createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, 3), SCHEMA);
    }
}

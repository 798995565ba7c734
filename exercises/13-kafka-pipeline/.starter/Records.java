package dev.statekit.lessons.kafkapipeline;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.current_timestamp;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.timestamp_millis;
import static org.apache.spark.sql.functions.unix_millis;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.chains.Event;
import java.time.Duration;
import java.time.Instant;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Gives each Kafka record either an event or a reason. */
final class Records {
    private static final StructType PARSED = StructType.fromDDL("""
            topic STRING, partition INT, offset BIGINT, value BINARY,
            event STRUCT<key: STRING, id: STRING, type: STRING, at: BIGINT>, reason STRING""");

    record Reading(@Nullable Event event, @Nullable String reason) {
        static Reading rejected(String reason) {
            return new Reading(null, reason);
        }
    }

    private Records() {}

    /** The columns are those of {@link #PARSED}, with the event's time as a timestamp. */
    static Dataset<Row> parse(Dataset<Row> kafka, Duration ahead) {
        // In a stream, current_timestamp() is the batch's recorded time, so a replay judges alike.
        return kafka.withColumn("now", unix_millis(least(col("timestamp"), current_timestamp())))
                .select("topic", "partition", "offset", "value", "now")
                .map((MapFunction<Row, Row>) record -> parse(record, ahead), Encoders.row(PARSED))
                .withColumn("event", col("event").withField("at", timestamp_millis(col("event.at"))));
    }

    private static Row parse(Row record, Duration ahead) {
        Reading reading = read(
                record.getAs("value"), Instant.ofEpochMilli(record.getLong(4)).plus(ahead));
        Event event = reading.event();
        Row fields = event == null
                ? null
                : RowFactory.create(
                        event.getKey(),
                        event.getId(),
                        event.getType(),
                        event.getAt().toEpochMilli());
        return RowFactory.create(record.get(0), record.get(1), record.get(2), record.get(3), fields, reading.reason());
    }

    /** Jackson's {@code ObjectMapper} comes with Spark. */
    static Reading read(byte @Nullable [] value, Instant latest) {
        // TODO: return the event, or one of the Reasons. A time after "latest" lies in the future.
        throw new NotStarted();
    }
}

package dev.statekit.lessons.kafkapipeline;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.current_timestamp;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.timestamp_millis;
import static org.apache.spark.sql.functions.unix_millis;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.Reasons;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Gives each Kafka record either an event or a reason. Nothing here throws: a replay would meet the same record. */
final class Records {
    private static final StructType PARSED = StructType.fromDDL("""
            topic STRING, partition INT, offset BIGINT, value BINARY,
            event STRUCT<key: STRING, id: STRING, type: STRING, at: BIGINT>, reason STRING""");
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private record Reading(@Nullable Event event, @Nullable String reason) {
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

    private static Reading read(byte @Nullable [] value, Instant latest) {
        if (value == null) {
            return Reading.rejected(Reasons.TOMBSTONE);
        }
        try {
            JsonNode json = JSON.readTree(value);
            return json.isObject() ? event(json, latest) : Reading.rejected(Reasons.MALFORMED);
        } catch (IOException e) {
            return Reading.rejected(Reasons.MALFORMED);
        } catch (DateTimeParseException e) {
            return Reading.rejected(Reasons.BAD_TIME);
        }
    }

    private static Reading event(JsonNode json, Instant latest) {
        List<String> fields = Stream.of("key", "id", "type", "at")
                .map(json::path)
                .map(field -> field.isTextual() || field.isIntegralNumber() ? field.asText() : "")
                .toList();
        if (fields.contains("")) {
            return Reading.rejected(Reasons.MISSING_FIELD);
        }
        Instant at = OffsetDateTime.parse(fields.get(3)).toInstant().truncatedTo(ChronoUnit.MILLIS);
        if (!at.isAfter(Instant.EPOCH)) {
            return Reading.rejected(Reasons.BAD_TIME);
        }
        if (at.isAfter(latest)) {
            return Reading.rejected(Reasons.FUTURE_TIME);
        }
        return new Reading(new Event(fields.get(0), fields.get(1), fields.get(2), at), null);
    }
}

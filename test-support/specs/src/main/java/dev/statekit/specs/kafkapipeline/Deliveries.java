package dev.statekit.specs.kafkapipeline;

import static dev.statekit.specs.kafkapipeline.Reasons.BAD_TIME;
import static dev.statekit.specs.kafkapipeline.Reasons.FUTURE_TIME;
import static dev.statekit.specs.kafkapipeline.Reasons.LATE;
import static dev.statekit.specs.kafkapipeline.Reasons.MALFORMED;
import static dev.statekit.specs.kafkapipeline.Reasons.MISSING_FIELD;
import static dev.statekit.specs.kafkapipeline.Reasons.TOMBSTONE;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.statekit.kafka.Message;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.Delivery.Bad;
import dev.statekit.specs.kafkapipeline.Delivery.Good;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The right and the wrong ways to put an event into a record. */
public final class Deliveries {
    /** Long before any real clock, so that made-up events never lie in the future. */
    public static final Instant START = Instant.parse("2024-03-04T12:00:00Z");

    private static final Instant FAR = Instant.parse("2199-01-01T00:00:00Z");

    private Deliveries() {}

    /** The record's key is not the event's, so a key's events spread over the partitions. */
    public static Good plain(Event event) {
        return new Good(Message.of(event.getId(), json(event).toString()), event);
    }

    /** As other producers write the same event. */
    static Good respelled(Event event, int way) {
        ObjectNode json = json(event);
        String text = switch (way % 9) {
            case 0 -> withTime(event, inZone(event, "-03:30"));
            case 1 -> withTime(event, event.getAt().plusNanos(999_000).toString());
            case 2 -> json.set("more", json(event).put("id", "inner")).toString();
            case 3 -> json.toPrettyString();
            case 4 -> withTime(event, inZone(event, "+14:00"));
            case 5 ->
                withTime(event, event.getAt().plusNanos(999_999).toString().replace("Z", "+00:00"));
            case 6 -> " \t" + json + "\r\n";
            case 7 -> json.toString().replace("\"key\":", "\"\\u006bey\":").replace("/", "\\/");
            // Fields that look like the event's own, or like Kafka's or the rejects' columns, come first.
            default -> {
                ObjectNode more =
                        json.objectNode().put("ID", "other").put("reason", LATE).put("offset", 1.5);
                more.putNull("value").putArray("topic").add(json(event).put("key", "inner"));
                yield more.setAll(json).toString();
            }
        };
        return new Good(Message.of(way % 2 == 0 ? null : "the same for many", text), event);
    }

    private static String inZone(Event event, String offset) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(event.getAt().atOffset(ZoneOffset.of(offset)));
    }

    /** A record whose Kafka timestamp is so long before its event's time. */
    static Message stampedEarlier(Event event, Duration span) {
        return plain(event).message().at(event.getAt().minus(span));
    }

    /** From a producer whose clock is wrong, so that the record's timestamp agrees with the event's. */
    static Bad fromAWrongClock(Event event, Instant time) {
        return new Bad(
                Message.of(event.getId(), withTime(event, time.toString())).at(time), List.of(FUTURE_TIME));
    }

    /** One record for each way to spoil the event. */
    public static List<Bad> spoiled(Event event) {
        String key = event.getId();
        String whole = json(event).toString();
        List<Bad> all = new ArrayList<>();
        all.add(new Bad(Message.tombstone(key), List.of(TOMBSTONE)));
        String open = whole.substring(0, whole.length() - 1);
        for (String text : List.of(
                open,
                whole.substring(0, whole.length() / 2),
                " not JSON, é日本\n",
                "",
                " ",
                "null",
                "42",
                "[]",
                "[" + whole + "]",
                JsonNodeFactory.instance.textNode(whole).toString(),
                whole + " and more",
                whole + "}",
                whole + "\n" + whole,
                "\0\0\0\0\1" + whole,
                whole.replace('"', '\''),
                open + ",}",
                open + ",more:1}",
                open + "/* more */}",
                open + ",\"more\":NaN}",
                open + ",\"more\":007}",
                open + ",\"more\":\"two\nlines\"}",
                open + ",\"more\":" + "[".repeat(5000))) {
            all.add(bad(all.size() % 2 == 0 ? key : null, text, MALFORMED));
        }
        all.add(bad(key, "{}", MISSING_FIELD));
        all.add(bad(key, "{\"event\":" + whole + "}", MISSING_FIELD));
        for (String field : List.of("key", "id", "type", "at")) {
            all.add(bad(key, json(event).without(field).toString(), MISSING_FIELD));
            all.add(bad(key, json(event).putNull(field).toString(), MISSING_FIELD));
            all.add(bad(key, json(event).put(field, "").toString(), MISSING_FIELD));
            all.add(bad(
                    key,
                    whole.replace('"' + field + "\":", '"' + field.toUpperCase(Locale.ROOT) + "\":"),
                    MISSING_FIELD));
            // Parsers differ on a field that is no string, so these have a time that no answer may store.
            for (String value : List.of("7", "1.5", "true", "[]", "{\"a\":1}")) {
                String text = json(event)
                        .put("at", FAR.toString())
                        .putRawValue(field, new RawValue(value))
                        .toString();
                all.add(bad(key, text, MALFORMED, MISSING_FIELD, BAD_TIME, FUTURE_TIME));
            }
        }
        for (String time : List.of(
                "soon",
                "1709553600000",
                "2024-13-45T12:00:00Z",
                "2024-02-30T12:00:00Z",
                "2024-03-04T25:00:00Z",
                "2024-03-04 12:00:00",
                "2024-3-4T12:00:00Z",
                "2024-03-04T12:00:00Z or so",
                "1969-12-31T23:59:59.999Z",
                "1970-01-01T00:30:00+01:00",
                "0001-01-01T00:00:00Z",
                "-999999999-01-01T00:00:00Z")) {
            all.add(bad(key, withTime(event, time), BAD_TIME));
        }
        all.add(bad(key, withTime(event, "2199-01-01T00:00:00"), BAD_TIME, FUTURE_TIME));
        all.add(bad(key, withTime(event, "+999999999-01-01T00:00:00Z"), BAD_TIME, FUTURE_TIME));
        all.add(bad(key, withTime(event, "+999999-01-01T00:00:00Z"), BAD_TIME, FUTURE_TIME));
        all.add(bad(key, withTime(event, FAR.toString()), FUTURE_TIME));
        return all;
    }

    private static Bad bad(@Nullable String key, String value, String... reasons) {
        return new Bad(Message.of(key, value), List.of(reasons));
    }

    private static String withTime(Event event, String time) {
        return json(event).put("at", time).toString();
    }

    private static ObjectNode json(Event event) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("key", event.getKey())
                .put("id", event.getId())
                .put("type", event.getType())
                .put("at", event.getAt().toString());
    }
}

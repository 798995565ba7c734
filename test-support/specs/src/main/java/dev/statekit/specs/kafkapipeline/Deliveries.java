package dev.statekit.specs.kafkapipeline;

import static dev.statekit.specs.kafkapipeline.Reasons.BAD_TIME;
import static dev.statekit.specs.kafkapipeline.Reasons.FUTURE_TIME;
import static dev.statekit.specs.kafkapipeline.Reasons.LATE;
import static dev.statekit.specs.kafkapipeline.Reasons.MALFORMED;
import static dev.statekit.specs.kafkapipeline.Reasons.MISSING_FIELD;
import static dev.statekit.specs.kafkapipeline.Reasons.TOMBSTONE;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
        String text = switch (way % 4) {
            case 0 ->
                json.put(
                                "at",
                                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                                        event.getAt().atOffset(ZoneOffset.ofHoursMinutes(-3, -30))))
                        .toString();
            case 1 ->
                json.put("at", event.getAt().plusNanos(999_000).toString()).toString();
            case 2 -> json.set("more", json(event).put("id", "inner")).toString();
            default -> json.toPrettyString();
        };
        return new Good(Message.of(null, text), event);
    }

    /** A record whose Kafka timestamp is so long before its event's time. */
    static Message stampedEarlier(Event event, Duration span) {
        return plain(event).message().at(event.getAt().minus(span));
    }

    /** From a producer whose clock is wrong, so that the record's timestamp agrees with the event's. */
    static Bad fromAWrongClock(Event event) {
        return new Bad(
                Message.of(event.getId(), withTime(event, FAR.toString())).at(FAR), List.of(FUTURE_TIME));
    }

    /** One record for each way to spoil the event. */
    public static List<Bad> spoiled(Event event) {
        String key = event.getId();
        String whole = json(event).toString();
        List<Bad> all = new ArrayList<>();
        all.add(new Bad(Message.tombstone(key), List.of(TOMBSTONE)));
        all.add(bad(key, whole.substring(0, whole.length() - 1), MALFORMED));
        all.add(bad(key, whole.substring(0, whole.length() / 2), MALFORMED));
        all.add(bad(key, "not JSON", MALFORMED));
        // Parsers differ on whether these are broken objects or objects with nothing in them.
        for (String notAnObject : List.of("", "null", "42", "[]")) {
            all.add(bad(key, notAnObject, MALFORMED, MISSING_FIELD));
        }
        for (String field : List.of("key", "id", "type", "at")) {
            all.add(bad(key, json(event).without(field).toString(), MISSING_FIELD));
            all.add(bad(key, json(event).putNull(field).toString(), MISSING_FIELD));
            all.add(bad(key, json(event).put(field, "").toString(), MISSING_FIELD));
        }
        all.add(bad(key, withTime(event, "soon"), BAD_TIME));
        all.add(bad(key, withTime(event, "2024-13-45T12:00:00Z"), BAD_TIME));
        all.add(bad(key, withTime(event, "0001-01-01T00:00:00Z"), BAD_TIME, LATE));
        all.add(bad(key, withTime(event, "-999999-01-01T00:00:00Z"), BAD_TIME, LATE));
        all.add(bad(key, withTime(event, "+999999-01-01T00:00:00Z"), BAD_TIME, FUTURE_TIME));
        all.add(bad(key, withTime(event, FAR.toString()), FUTURE_TIME));
        return all;
    }

    private static Bad bad(String key, String value, String... reasons) {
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

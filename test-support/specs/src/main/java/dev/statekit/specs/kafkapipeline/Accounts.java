package dev.statekit.specs.kafkapipeline;

import dev.statekit.kafka.Stored;
import dev.statekit.kafka.Topic;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.Delivery.Bad;
import dev.statekit.specs.kafkapipeline.Delivery.Good;
import dev.statekit.specs.kafkapipeline.Tables.Entry;
import dev.statekit.specs.kafkapipeline.Tables.Place;
import dev.statekit.specs.kafkapipeline.Tables.Reject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Every record that was sent, and the rule that each is stored, a redelivery, a reject or listed as late. Whether a
 * record behind the watermark is late depends on where batches were cut, so it may be stored or listed, but not both.
 */
public final class Accounts {
    private final Duration lateness;
    private final Map<Place, Sent> sent = new LinkedHashMap<>();
    private Instant watermark = Instant.EPOCH;

    /** The watermark is the highest that the record can have met. */
    private record Sent(Place place, Delivery delivery, Instant watermark) {
        @Override
        public String toString() {
            return "  " + place + ": " + shown(delivery.message().value());
        }
    }

    /** Control characters are escaped, since one of them may be all that is wrong with a record. */
    private static String shown(@Nullable String value) {
        if (value == null) {
            return "a tombstone";
        }
        String escaped = Pattern.compile("[\\p{Cc}\\p{Cf}]")
                .matcher(value)
                .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
        return escaped.isBlank() ? "a blank value" : StringUtils.abbreviateMiddle(escaped, "..", 240);
    }

    public Accounts(Duration lateness) {
        this.lateness = lateness;
    }

    /** Sends records that do not make each other late: they go into one batch, or lie within the lateness. */
    public void send(Topic topic, List<? extends Delivery> deliveries) {
        List<Stored> stored =
                topic.send(deliveries.stream().map(Delivery::message).toList());
        Instant before = watermark;
        for (int i = 0; i < stored.size(); i++) {
            Place place = new Place(
                    topic.name(), stored.get(i).partition(), stored.get(i).offset());
            sent.put(place, new Sent(place, deliveries.get(i), before));
            if (deliveries.get(i) instanceof Good good
                    && good.event().getAt().minus(lateness).isAfter(watermark)) {
                watermark = good.event().getAt().minus(lateness);
            }
        }
    }

    /** Where the watermark stands once all that was sent has been read. */
    public Instant watermark() {
        return watermark;
    }

    /** Forgets the events that the watermark has not reached, as a new checkpoint does. */
    void writeOffWaiting() {
        sent.values()
                .removeIf(record -> record.delivery instanceof Good good
                        && good.event().getAt().isAfter(watermark));
    }

    public int records() {
        return sent.size();
    }

    /**
     * Holds the tables to the rule, once the pipeline has caught up.
     *
     * @return the events in the table, as they were sent
     */
    public List<Event> settle(Tables tables) {
        Map<Place, Reject> rejects = rejectsByPlace(tables.rejects());
        Map<String, Sent> admitted = new LinkedHashMap<>();
        Map<String, Sent> late = new HashMap<>();
        for (Sent record : sent.values()) {
            Reject reject = rejects.get(record.place);
            if (record.delivery instanceof Good good) {
                if (reject != null) {
                    requireLate(record, good.event(), reject);
                }
                (reject == null ? admitted : late).putIfAbsent(good.event().getId(), record);
            } else if (reject == null) {
                throw broken(
                        "Every bad record is in the rejects.",
                        "This one is not:\n" + record + "\nThe rejects have " + rejects.size() + " rows, and "
                                + records() + " records were sent.");
            } else if (record.delivery instanceof Bad bad && !bad.reasons().contains(String.valueOf(reject.reason()))) {
                throw broken(
                        "A reject has the right reason.",
                        record + "\nis " + String.join(" or ", bad.reasons()) + ", and the rejects say "
                                + reject.reason() + ".");
            }
        }
        Map<String, Event> stored = storedOnce(tables.events(), admitted, late);
        admitted.forEach((id, record) -> {
            if (!stored.containsKey(id) && eventOf(record).getAt().isBefore(watermark)) {
                throw lost(record, stored.size());
            }
        });
        return new ArrayList<>(stored.values());
    }

    private Map<Place, Reject> rejectsByPlace(List<Reject> rejects) {
        Map<Place, Reject> byPlace = new HashMap<>();
        for (Reject reject : rejects) {
            Sent record = sent.get(reject.place());
            if (record == null) {
                throw broken(
                        "A reject names its record's topic, partition and offset.",
                        "Nothing was sent to topic " + reject.place().topic() + ", " + reject.place() + ".");
            }
            if (byPlace.put(reject.place(), reject) != null) {
                throw broken("A record is in the rejects at most once.", "This one is there twice:\n" + record);
            }
            if (!Objects.equals(reject.value(), record.delivery.message().value())) {
                throw broken("A reject keeps its record's value.", record + "\nis kept as " + shown(reject.value()));
            }
        }
        return byPlace;
    }

    private static void requireLate(Sent record, Event event, Reject reject) {
        if (!Reasons.LATE.equals(reject.reason())) {
            throw broken("A good record is not rejected.", record + "\nis rejected as " + reject.reason() + ".");
        }
        if (event.getAt().isAfter(record.watermark)) {
            throw broken(
                    "Only a record that the watermark has reached is late.",
                    record + "\nis listed as late, and the good events before it put the watermark at "
                            + record.watermark + ".\nDid a bad record move it, or is the lateness not the pipeline's?");
        }
    }

    private static Map<String, Event> storedOnce(
            List<Entry> entries, Map<String, Sent> admitted, Map<String, Sent> late) {
        Map<String, Event> stored = new LinkedHashMap<>();
        for (Entry entry : entries) {
            ChainedEvent row = entry.row();
            Sent record = admitted.get(row.getId());
            if (record == null) {
                throw late.containsKey(row.getId())
                        ? broken(
                                "A record that is listed as late is not stored.",
                                late.get(row.getId())
                                        + "\nis both. Spark admits a record by the watermark of the batch before.")
                        : broken("The table holds only good events.", "No good record gave this row: " + row);
            }
            Event event = eventOf(record);
            if (!ChainedEvent.of(event, row.getChainId(), row.getPosition()).equals(row)) {
                throw broken(
                        "A row keeps its event's key, ID, type and time, to the millisecond.",
                        record + "\nis stored as " + row + " of type " + row.getType() + ".");
            }
            if (stored.put(row.getId(), event) != null) {
                throw broken("Each event is stored once.", "This one is in the table twice:\n" + record);
            }
            if (entry.number() != stored.size()) {
                throw broken(
                        "The numbers count from 1, with no gap.",
                        "Row " + stored.size() + " has number " + entry.number() + ".");
            }
        }
        return stored;
    }

    private AssertionError lost(Sent record, int rows) {
        boolean behind = !eventOf(record).getAt().isAfter(record.watermark);
        return broken(
                "Every good event is stored once the watermark has passed it, or is listed as late.",
                record + "\nis in neither table. It came " + (behind ? "behind the watermark" : "in time")
                        + ", and the watermark should now be " + watermark + ".\nThe table has " + rows + " rows, and "
                        + records() + " records were sent.");
    }

    private static Event eventOf(Sent record) {
        return ((Good) record.delivery).event();
    }

    static AssertionError broken(String rule, String evidence) {
        return new AssertionError(rule + "\n\n" + evidence);
    }
}

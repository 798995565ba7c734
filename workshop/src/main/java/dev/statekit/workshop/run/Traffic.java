package dev.statekit.workshop.run;

import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.Deliveries;
import dev.statekit.specs.kafkapipeline.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * An endless made-up stream: out of order, with redeliveries, broken records and stragglers. A record depends only on
 * its index, so a later run goes on where the topic ends. About a thousand keys are in use at a time, and they change.
 */
record Traffic(Duration lateness) {
    /** Records this close together never make each other late, however Kafka and Spark reorder them. */
    static final int CHUNK = 500;

    private static final int RECORDS_IN_LATENESS = 4 * CHUNK;
    private static final int KEYS = 1000;
    private static final int RECORDS_A_NEW_KEY = 20;
    private static final List<String> TYPES = List.of("view", "view", "click", "buy");

    List<Delivery> records(long from, int count) {
        return LongStream.range(from, from + count).mapToObj(this::record).toList();
    }

    private Delivery record(long index) {
        SplittableRandom random = new SplittableRandom(~index);
        int kind = random.nextInt(1000);
        if (kind < 10) {
            List<Delivery.Bad> spoiled = Deliveries.spoiled(event(index, 0));
            return spoiled.get(random.nextInt(spoiled.size()));
        }
        if (kind < 15) {
            return Deliveries.plain(event(index, 20L * RECORDS_IN_LATENESS));
        }
        // One in twenty is the event of an earlier index again.
        return Deliveries.plain(event(kind < 65 ? Math.max(0, index - random.nextInt(CHUNK)) : index, 0));
    }

    private Event event(long index, long recordsBehind) {
        SplittableRandom random = new SplittableRandom(index);
        long millisApart = Math.max(1, Math.min(1000, lateness.toMillis() / RECORDS_IN_LATENESS));
        Instant at = Deliveries.START.plusMillis((index - recordsBehind - random.nextInt(CHUNK)) * millisApart);
        String key = "user-" + (index / RECORDS_A_NEW_KEY + random.nextInt(KEYS));
        return new Event(
                key,
                (recordsBehind > 0 ? "straggler-" : "event-") + index,
                TYPES.get(random.nextInt(TYPES.size())),
                at);
    }
}

package dev.statekit.kafka;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A record to send, with its key and value as UTF-8 text.
 *
 * <pre>{@code
 * topic.send(Message.of("order-1", json).toPartition(2), Message.tombstone("order-1"));
 * }</pre>
 *
 * @param value null in a tombstone
 * @param partition null to let Kafka choose by the key
 * @param time the record's timestamp, or null for the time of sending
 */
public record Message(
        @Nullable String key,
        @Nullable String value,
        @Nullable Integer partition,
        @Nullable Instant time) {
    public static Message of(@Nullable String key, String value) {
        return new Message(key, value, null, null);
    }

    public static Message tombstone(String key) {
        return new Message(key, null, null, null);
    }

    public Message toPartition(int number) {
        return new Message(key, value, number, time);
    }

    public Message at(Instant timestamp) {
        return new Message(key, value, partition, timestamp);
    }
}

package dev.statekit.kafka;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A record as its topic holds it.
 *
 * <pre>{@code
 * Stored sent = topic.send(Message.of("order-1", json)).get(0);
 * assertThat(rejects).contains(sent.partition() + "@" + sent.offset());
 * }</pre>
 *
 * @param value null in a tombstone
 */
public record Stored(
        int partition,
        long offset,
        @Nullable String key,
        @Nullable String value,
        Instant time) {}

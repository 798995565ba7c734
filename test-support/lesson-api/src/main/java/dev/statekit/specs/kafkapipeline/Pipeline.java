package dev.statekit.specs.kafkapipeline;

import java.io.Serializable;
import java.time.Duration;
import java.util.Map;

/**
 * A pipeline's settings.
 *
 * @param kafka options for Spark's Kafka source: the brokers, the topic and any limits, but not where to start
 * @param table the Delta table of numbered events
 * @param rejects the Delta table of records that were turned away
 * @param gap a longer step between two events of a key starts a new chain
 * @param lateness how far the watermark trails the newest event
 * @param ahead how far into the future an event's time may lie
 */
public record Pipeline(
        Map<String, String> kafka,
        String table,
        String rejects,
        String checkpoint,
        Duration gap,
        Duration lateness,
        Duration ahead)
        implements Serializable {
    public Pipeline {
        kafka = Map.copyOf(kafka);
    }
}

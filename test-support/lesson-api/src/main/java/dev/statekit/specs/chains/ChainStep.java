package dev.statekit.specs.chains;

import java.time.Duration;
import org.apache.spark.sql.Dataset;

/** The part of a streaming query that puts events into ordered chains. */
@FunctionalInterface
public interface ChainStep {

    /**
     * Gives rows for an append-mode sink.
     *
     * @param gap a longer step between two events of a key starts a new chain
     * @param lateness how far the watermark trails the newest event
     */
    Dataset<ChainedEvent> chain(Dataset<Event> events, Duration gap, Duration lateness);
}

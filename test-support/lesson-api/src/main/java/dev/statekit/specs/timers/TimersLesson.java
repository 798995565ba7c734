package dev.statekit.specs.timers;

import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.idletimeouts.ChainSummary;
import java.time.Duration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.streaming.StatefulProcessor;

/** What an answer to lesson 09 supplies: two processors, and the wiring of each. */
public interface TimersLesson extends ChainStep {

    /** Task 1, in event time. {@link #chain} wires it. */
    StatefulProcessor<String, Event, ChainedEvent> chains(Duration gap);

    /** Task 2, in processing time. {@link #countVisits} wires it. */
    StatefulProcessor<String, Event, ChainSummary> visits(Duration ttl);

    Dataset<ChainSummary> countVisits(Dataset<Event> events, Duration ttl);
}

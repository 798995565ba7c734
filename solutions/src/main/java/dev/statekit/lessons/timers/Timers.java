package dev.statekit.lessons.timers;

import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.idletimeouts.ChainSummary;
import dev.statekit.specs.timers.TimersLesson;
import java.time.Duration;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StatefulProcessor;
import org.apache.spark.sql.streaming.TimeMode;

/** The wiring of the two processors. The session must use the RocksDB state store. */
public final class Timers implements TimersLesson {

    @Override
    public StatefulProcessor<String, Event, ChainedEvent> chains(Duration gap) {
        return new ChainProcessor(gap);
    }

    @Override
    public Dataset<ChainedEvent> chain(Dataset<Event> events, Duration gap, Duration lateness) {
        return events.withWatermark("at", lateness.toMillis() + " milliseconds")
                .groupByKey((MapFunction<Event, String>) Event::getKey, Encoders.STRING())
                .transformWithState(
                        chains(gap), TimeMode.EventTime(), OutputMode.Append(), Encoders.bean(ChainedEvent.class));
    }

    @Override
    public StatefulProcessor<String, Event, ChainSummary> visits(Duration ttl) {
        return new VisitProcessor(ttl);
    }

    @Override
    public Dataset<ChainSummary> countVisits(Dataset<Event> events, Duration ttl) {
        return events.groupByKey((MapFunction<Event, String>) Event::getKey, Encoders.STRING())
                .transformWithState(
                        visits(ttl), TimeMode.ProcessingTime(), OutputMode.Append(), Encoders.bean(ChainSummary.class));
    }
}

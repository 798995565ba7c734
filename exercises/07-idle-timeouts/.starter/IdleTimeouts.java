package dev.statekit.lessons.idletimeouts;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.idletimeouts.ChainSummary;
import dev.statekit.specs.idletimeouts.IdleTimeoutsLesson;
import java.time.Duration;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapGroupsWithStateFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.GroupStateTimeout;

/** Sums up each key's chain as it grows, and closes it when the key falls silent. */
public final class IdleTimeouts implements IdleTimeoutsLesson<ChainSummary> {

    @Override
    public MapGroupsWithStateFunction<String, Event, ChainSummary, ChainSummary> function(Duration timeout) {
        return (key, events, state) -> {
            // TODO: return the chain's summary. Spark calls this when the key has events, and when it has timed out.
            throw new NotStarted();
        };
    }

    /** The latest summary is enough as state, but any bean will do. */
    @Override
    public Encoder<ChainSummary> stateEncoder() {
        return Encoders.bean(ChainSummary.class);
    }

    @Override
    public Dataset<ChainSummary> summarise(Dataset<Event> events, Duration timeout) {
        return events.groupByKey((MapFunction<Event, String>) Event::getKey, Encoders.STRING())
                .mapGroupsWithState(
                        function(timeout),
                        stateEncoder(),
                        Encoders.bean(ChainSummary.class),
                        GroupStateTimeout.ProcessingTimeTimeout());
    }
}

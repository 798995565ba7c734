package dev.statekit.lessons.orderedchains;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.orderedchains.OrderedChainsLesson;
import java.time.Duration;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;

/** Holds each event until the watermark reaches it, and only then gives it a chain and a position. */
public final class OrderedChains implements OrderedChainsLesson<Chain> {

    @Override
    public FlatMapGroupsWithStateFunction<String, Event, Chain, ChainedEvent> function(Duration gap) {
        return (key, events, state) -> {
            // TODO: hold the events in the state, release those that the watermark has reached, and set a timeout or
            // remove the state. ChainedEvent.of(event, chainId, position) makes a row.
            throw new NotStarted();
        };
    }

    @Override
    public Encoder<Chain> stateEncoder() {
        return Encoders.bean(Chain.class);
    }

    @Override
    public Dataset<ChainedEvent> chain(Dataset<Event> events, Duration gap, Duration lateness) {
        return events.withWatermark("at", lateness.toMillis() + " milliseconds")
                .groupByKey((MapFunction<Event, String>) Event::getKey, Encoders.STRING())
                .flatMapGroupsWithState(
                        function(gap),
                        OutputMode.Append(),
                        stateEncoder(),
                        Encoders.bean(ChainedEvent.class),
                        GroupStateTimeout.EventTimeTimeout());
    }
}

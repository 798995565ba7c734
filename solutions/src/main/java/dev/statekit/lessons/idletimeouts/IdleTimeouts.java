package dev.statekit.lessons.idletimeouts;

import dev.statekit.specs.chains.ChainId;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.idletimeouts.ChainSummary;
import dev.statekit.specs.idletimeouts.IdleTimeoutsLesson;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapGroupsWithStateFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.GroupState;
import org.apache.spark.sql.streaming.GroupStateTimeout;

/** Sums up each key's chain as it grows, and closes it when the key falls silent. The state is the latest summary. */
public final class IdleTimeouts implements IdleTimeoutsLesson<ChainSummary> {

    private static ChainSummary step(
            String key, Iterator<Event> events, GroupState<ChainSummary> state, Duration timeout) {
        if (state.hasTimedOut()) {
            ChainSummary last = state.get();
            // A timeout only calls the function. The state stays until it is removed.
            state.remove();
            return new ChainSummary(key, last.getChainId(), last.getCount(), true);
        }

        List<String> ids = new ArrayList<>();
        events.forEachRemaining(event -> ids.add(event.getId()));
        // The smallest ID is the same in whatever order the rows come.
        ChainSummary last =
                state.exists() ? state.get() : new ChainSummary(key, ChainId.of(Collections.min(ids), key), 0, false);
        ChainSummary summary = new ChainSummary(key, last.getChainId(), last.getCount() + ids.size(), false);
        state.update(summary);
        // Every call clears the timeout, so every call sets it again.
        state.setTimeoutDuration(timeout.toMillis());
        return summary;
    }

    @Override
    public MapGroupsWithStateFunction<String, Event, ChainSummary, ChainSummary> function(Duration timeout) {
        return (key, events, state) -> step(key, events, state, timeout);
    }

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

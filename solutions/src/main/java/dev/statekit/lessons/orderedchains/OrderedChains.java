package dev.statekit.lessons.orderedchains;

import dev.statekit.specs.chains.ChainId;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.orderedchains.OrderedChainsLesson;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.GroupState;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;

/** Holds each event until the watermark reaches it, and only then gives it a chain and a position. */
public final class OrderedChains implements OrderedChainsLesson<Chain> {
    private static final Comparator<Event> BY_TIME_THEN_ID =
            Comparator.comparing(Event::getAt).thenComparing(Event::getId);

    private static Iterator<ChainedEvent> release(
            String key, Iterator<Event> arrivals, GroupState<Chain> state, Duration gap) {
        Chain chain = state.exists() ? state.get() : new Chain();
        Instant watermark = Instant.ofEpochMilli(state.getCurrentWatermarkMs());

        // The set drops a copy of a waiting event. A copy of a released one is late, so Spark drops it.
        TreeSet<Event> waiting = new TreeSet<>(BY_TIME_THEN_ID);
        waiting.addAll(chain.getWaiting());
        arrivals.forEachRemaining(waiting::add);

        List<ChainedEvent> rows = new ArrayList<>();
        while (!waiting.isEmpty() && !waiting.first().getAt().isAfter(watermark)) {
            Event event = waiting.pollFirst();
            if (chain.getLength() == 0
                    || event.getAt().isAfter(chain.getLastTime().plus(gap))) {
                chain.setId(ChainId.of(event.getId(), key));
                chain.setLength(0);
            }
            chain.setLength(chain.getLength() + 1);
            chain.setLastTime(event.getAt());
            rows.add(ChainedEvent.of(event, chain.getId(), chain.getLength()));
        }

        // Wake for the next event to release or, with none, for the end of the chain.
        Instant wakeAfter = waiting.isEmpty()
                ? chain.getLastTime().plus(gap)
                : waiting.first().getAt();
        if (!wakeAfter.isAfter(watermark)) {
            // Nothing can join the chain now, and Spark refuses a timeout behind the watermark.
            state.remove();
        } else {
            chain.setWaiting(new ArrayList<>(waiting));
            state.update(chain);
            state.setTimeoutTimestamp(wakeAfter.toEpochMilli());
        }
        return rows.iterator();
    }

    @Override
    public FlatMapGroupsWithStateFunction<String, Event, Chain, ChainedEvent> function(Duration gap) {
        return (key, events, state) -> release(key, events, state, gap);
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

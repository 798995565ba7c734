package dev.statekit.alternatives.orderedchains;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.orderedchains.OrderedChainsLesson;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.GroupState;
import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.OutputMode;

/**
 * A second right answer. It keeps maps of plain values, names a chain by a hash of its key and start time, waits for the
 * watermark to pass an event rather than reach it, wakes whenever the watermark moves, and gives its
 * columns in another order.
 */
public final class OrderedChains implements OrderedChainsLesson<OrderedChains.Ledger> {

    public static final class Ledger {
        private Map<String, Long> times = Map.of();
        private Map<String, String> types = Map.of();
        private long[] tail = {};

        public Map<String, Long> getTimes() {
            return times;
        }

        public void setTimes(Map<String, Long> times) {
            this.times = times;
        }

        public Map<String, String> getTypes() {
            return types;
        }

        public void setTypes(Map<String, String> types) {
            this.types = types;
        }
        /** The chain's start, its latest time and its length; empty before the first release. */
        public long[] getTail() {
            return tail;
        }

        public void setTail(long[] tail) {
            this.tail = tail;
        }
    }

    private record Step(long gap) implements FlatMapGroupsWithStateFunction<String, Event, Ledger, ChainedEvent> {
        @Override
        public Iterator<ChainedEvent> call(String key, Iterator<Event> events, GroupState<Ledger> state) {
            Ledger ledger = state.exists() ? state.get() : new Ledger();
            Map<String, Long> times = new HashMap<>(ledger.times);
            Map<String, String> types = new HashMap<>(ledger.types);
            events.forEachRemaining(event -> {
                times.put(event.getId(), event.getAt().toEpochMilli());
                types.put(event.getId(), event.getType());
            });
            long watermark = state.getCurrentWatermarkMs();
            List<String> due = times.keySet().stream()
                    .filter(id -> times.get(id) < watermark)
                    .sorted(Comparator.<String, Long>comparing(times::get).thenComparing(id -> id))
                    .toList();
            List<ChainedEvent> rows = new ArrayList<>();
            long[] tail = ledger.tail;
            for (String id : due) {
                long time = times.remove(id);
                tail = tail.length == 0 || time - tail[1] > gap
                        ? new long[] {time, time, 1}
                        : new long[] {tail[0], time, tail[2] + 1};
                String chain = UUID.nameUUIDFromBytes((tail[0] + " " + key).getBytes(UTF_8))
                        .toString();
                rows.add(new ChainedEvent(key, id, types.remove(id), Instant.ofEpochMilli(time), chain, tail[2]));
            }
            if (times.isEmpty() && watermark > tail[1] + gap) {
                state.remove();
            } else {
                ledger.times = times;
                ledger.types = types;
                ledger.tail = tail;
                state.update(ledger);
                state.setTimeoutTimestamp(Math.max(1, watermark));
            }
            return rows.iterator();
        }
    }

    @Override
    public FlatMapGroupsWithStateFunction<String, Event, Ledger, ChainedEvent> function(Duration gap) {
        return new Step(gap.toMillis());
    }

    @Override
    public Encoder<Ledger> stateEncoder() {
        return Encoders.bean(Ledger.class);
    }

    @Override
    public Dataset<ChainedEvent> chain(Dataset<Event> events, Duration gap, Duration lateness) {
        var byKey = events.withWatermark("at", lateness.toMillis() * 1000 + " microseconds")
                .groupByKey((MapFunction<Event, String>) event -> event.getKey(), Encoders.STRING());
        Encoder<ChainedEvent> rows = Encoders.bean(ChainedEvent.class);
        return byKey.flatMapGroupsWithState(
                        function(gap), OutputMode.Append(), stateEncoder(), rows, GroupStateTimeout.EventTimeTimeout())
                .select("position", "chainId", "key", "id", "type", "at")
                .as(rows);
    }
}

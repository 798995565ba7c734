package dev.statekit.lessons.timers;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.statekit.specs.chains.ChainId;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.ExpiredTimerInfo;
import org.apache.spark.sql.streaming.MapState;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StatefulProcessor;
import org.apache.spark.sql.streaming.TTLConfig;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.streaming.TimerValues;
import org.apache.spark.sql.streaming.ValueState;
import scala.collection.Iterator;

/** Ordered chains. Arrivals are only stored; timers do the releasing and the evicting. */
@SuppressWarnings("NullAway.Init") // Spark calls init before anything else.
final class ChainProcessor extends StatefulProcessor<String, Event, ChainedEvent> {
    private static final long serialVersionUID = 1L;
    private static final Encoder<Event> EVENT = Encoders.bean(Event.class);
    private static final Encoder<ChainedEvent> ROW = Encoders.bean(ChainedEvent.class);

    private final Duration gap;
    private transient MapState<String, Event> waiting;
    private transient ValueState<ChainedEvent> latest;

    ChainProcessor(Duration gap) {
        this.gap = gap;
    }

    @Override
    public void init(OutputMode outputMode, TimeMode timeMode) {
        waiting = getHandle().getMapState("waiting", Encoders.STRING(), EVENT, TTLConfig.NONE());
        latest = getHandle().getValueState("latest", ROW, TTLConfig.NONE());
    }

    @Override
    public Iterator<ChainedEvent> handleInputRows(String key, Iterator<Event> events, TimerValues time) {
        long earliest = Long.MAX_VALUE;
        while (events.hasNext()) {
            Event event = events.next();
            // A copy overwrites its original. A copy of a released event is late, so Spark drops it.
            waiting.updateValue(event.getId(), event);
            earliest = Math.min(earliest, reaching(event.getAt()));
        }
        // One timer a key: the earliest. If the watermark is past it already, it fires in this batch.
        for (Iterator<Object> timers = getHandle().listTimers(); timers.hasNext(); ) {
            long old = (Long) timers.next();
            getHandle().deleteTimer(old);
            earliest = Math.min(earliest, old);
        }
        getHandle().registerTimer(earliest);
        return asScala(List.<ChainedEvent>of().iterator());
    }

    @Override
    public Iterator<ChainedEvent> handleExpiredTimer(String key, TimerValues time, ExpiredTimerInfo timer) {
        long watermark = time.getCurrentWatermarkInMs();
        List<Event> events = new ArrayList<>();
        asJava(waiting.values()).forEachRemaining(events::add);
        events.sort(Comparator.comparing(Event::getAt).thenComparing(Event::getId));

        List<ChainedEvent> rows = new ArrayList<>();
        ChainedEvent last = latest.get();
        for (Event event : events) {
            if (reaching(event.getAt()) > watermark) {
                break;
            }
            last = last == null || event.getAt().isAfter(last.getAt().plus(gap))
                    ? ChainedEvent.of(event, ChainId.of(event.getId(), key), 1)
                    : ChainedEvent.of(event, last.getChainId(), last.getPosition() + 1);
            rows.add(last);
            waiting.removeKey(event.getId());
        }

        // Wake for the next event to release or, with none, for the end of the chain.
        long wake = reaching(
                rows.size() < events.size()
                        ? events.get(rows.size()).getAt()
                        : last.getAt().plus(gap));
        if (wake <= watermark) {
            latest.clear();
        } else {
            getHandle().registerTimer(wake);
            if (!rows.isEmpty()) {
                latest.update(last);
            }
        }
        return asScala(rows.iterator());
    }

    /** The first watermark, a whole millisecond, that is not before this time. */
    private static long reaching(Instant time) {
        return time.plusNanos(999_999).toEpochMilli();
    }
}

package dev.statekit.lessons.timers;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import java.time.Duration;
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

/**
 * Task 1: ordered chains. Spark's iterators here are Scala's; {@code scala.jdk.javaapi.CollectionConverters} has {@code
 * asJava(events)} and {@code asScala(rows.iterator())}.
 */
@SuppressWarnings({"NullAway.Init", "unused"}) // Spark calls init first. The fields wait for your code.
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

    /** These two variables are enough, but they are yours to change. */
    @Override
    public void init(OutputMode outputMode, TimeMode timeMode) {
        waiting = getHandle().getMapState("waiting", Encoders.STRING(), EVENT, TTLConfig.NONE());
        latest = getHandle().getValueState("latest", ROW, TTLConfig.NONE());
    }

    @Override
    public Iterator<ChainedEvent> handleInputRows(String key, Iterator<Event> events, TimerValues time) {
        // TODO: store the events, and see that a timer is set for the earliest one.
        throw new NotStarted();
    }

    @Override
    public Iterator<ChainedEvent> handleExpiredTimer(String key, TimerValues time, ExpiredTimerInfo timer) {
        // TODO: release what the watermark has reached, then set the next timer or clear the state.
        throw new NotStarted();
    }
}

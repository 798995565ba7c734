package dev.statekit.lessons.timers;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.idletimeouts.ChainSummary;
import java.time.Duration;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StatefulProcessor;
import org.apache.spark.sql.streaming.TTLConfig;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.streaming.TimerValues;
import org.apache.spark.sql.streaming.ValueState;
import scala.collection.Iterator;

/** Task 2: count each key's visit, and leave the forgetting to Spark. */
@SuppressWarnings({"NullAway.Init", "unused"}) // Spark calls init first. The fields wait for your code.
final class VisitProcessor extends StatefulProcessor<String, Event, ChainSummary> {
    private static final long serialVersionUID = 1L;
    private static final Encoder<ChainSummary> SUMMARY = Encoders.bean(ChainSummary.class);

    private final Duration ttl;
    private transient ValueState<ChainSummary> visit;

    VisitProcessor(Duration ttl) {
        this.ttl = ttl;
    }

    @Override
    public void init(OutputMode outputMode, TimeMode timeMode) {
        // TODO: give the variable a TTL.
        visit = getHandle().getValueState("visit", SUMMARY, TTLConfig.NONE());
    }

    @Override
    public Iterator<ChainSummary> handleInputRows(String key, Iterator<Event> events, TimerValues time) {
        // TODO: return one summary of the key's visit.
        throw new NotStarted();
    }
}

package dev.statekit.lessons.timers;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.statekit.specs.chains.ChainId;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.idletimeouts.ChainSummary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StatefulProcessor;
import org.apache.spark.sql.streaming.TTLConfig;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.streaming.TimerValues;
import org.apache.spark.sql.streaming.ValueState;
import scala.collection.Iterator;

/** Counts each key's visit, and leaves the forgetting to Spark. */
@SuppressWarnings("NullAway.Init") // Spark calls init before anything else.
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
        visit = getHandle().getValueState("visit", SUMMARY, new TTLConfig(ttl));
    }

    @Override
    public Iterator<ChainSummary> handleInputRows(String key, Iterator<Event> events, TimerValues time) {
        List<String> ids = new ArrayList<>();
        asJava(events).forEachRemaining(event -> ids.add(event.getId()));
        ChainSummary summary =
                visit.exists() ? visit.get() : new ChainSummary(key, ChainId.of(Collections.min(ids), key), 0, false);
        summary.setCount(summary.getCount() + ids.size());
        // Only a write renews the TTL. A read does not.
        visit.update(summary);
        return asScala(List.of(summary).iterator());
    }
}

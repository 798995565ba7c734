package dev.statekit.specs.idletimeouts;

import dev.statekit.specs.chains.Event;
import java.time.Duration;
import org.apache.spark.api.java.function.MapGroupsWithStateFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;

/**
 * What an answer to lesson 07 supplies.
 *
 * @param <S> the state, which is the learner's choice
 */
public interface IdleTimeoutsLesson<S> {

    MapGroupsWithStateFunction<String, Event, S, ChainSummary> function(Duration timeout);

    Encoder<S> stateEncoder();

    /** The two above as a streaming query, for an update-mode sink. */
    Dataset<ChainSummary> summarise(Dataset<Event> events, Duration timeout);
}

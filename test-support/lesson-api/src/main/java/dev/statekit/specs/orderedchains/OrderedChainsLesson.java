package dev.statekit.specs.orderedchains;

import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import java.time.Duration;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.sql.Encoder;

/**
 * What an answer to lesson 08 supplies: a state function, and the wiring that makes it a {@link ChainStep}.
 *
 * @param <S> the state, which is the learner's choice
 */
public interface OrderedChainsLesson<S> extends ChainStep {

    FlatMapGroupsWithStateFunction<String, Event, S, ChainedEvent> function(Duration gap);

    Encoder<S> stateEncoder();
}

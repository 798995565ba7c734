package dev.statekit.specs.loginsessions;

import org.apache.spark.streaming.Duration;
import org.apache.spark.streaming.StateSpec;
import org.apache.spark.streaming.api.java.JavaDStream;

/**
 * What an answer to lesson 05 supplies.
 *
 * @param <S> the state, which is the learner's choice
 */
public interface LoginSessionsLesson<S> {
    /** The function and its timeout. Keys are users, values are pages, and the rows are the sessions that ended. */
    StateSpec<String, String, S, Session> spec(Duration gap);

    SessionStreams sessions(JavaDStream<Visit> visits, Duration gap);
}

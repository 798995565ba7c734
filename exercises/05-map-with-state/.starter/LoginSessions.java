package dev.statekit.lessons.loginsessions;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.loginsessions.LoginSessionsLesson;
import dev.statekit.specs.loginsessions.Session;
import dev.statekit.specs.loginsessions.SessionStreams;
import dev.statekit.specs.loginsessions.Visit;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function4;
import org.apache.spark.streaming.Duration;
import org.apache.spark.streaming.State;
import org.apache.spark.streaming.StateSpec;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaMapWithStateDStream;
import scala.Tuple2;

/** Cuts each user's visits into sessions at every pause longer than the gap. */
public final class LoginSessions implements LoginSessionsLesson<Session> {
    @Override
    public StateSpec<String, String, Session, Session> spec(Duration gap) {
        Function4<Time, String, Optional<String>, State<Session>, Optional<Session>> function =
                (time, user, page, state) -> {
                    // TODO 1: keep the user's session in the state. Return a session only when it has ended.
                    throw new NotStarted();
                };
        return StateSpec.function(function).timeout(gap);
    }

    @Override
    public SessionStreams sessions(JavaDStream<Visit> visits, Duration gap) {
        JavaMapWithStateDStream<String, String, Session, Session> ended = visits.mapToPair(
                        visit -> new Tuple2<>(visit.user(), visit.page()))
                .mapWithState(spec(gap));
        return new SessionStreams(ended, open(ended));
    }

    static JavaDStream<Session> open(JavaMapWithStateDStream<String, String, Session, Session> ended) {
        // TODO 2: return the table of open sessions.
        throw new NotStarted();
    }
}

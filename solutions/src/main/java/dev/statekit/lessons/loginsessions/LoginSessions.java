package dev.statekit.lessons.loginsessions;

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
                    if (state.isTimingOut()) {
                        return Optional.of(state.get());
                    }
                    long now = time.milliseconds();
                    Session old = state.exists() ? state.get() : null;
                    // The timeout comes late, so the state can be that of a session which is already over.
                    if (old == null || now - old.last() > gap.milliseconds()) {
                        state.update(new Session(user, now, now, 1));
                        return Optional.ofNullable(old);
                    }
                    state.update(new Session(user, old.start(), now, old.visits() + 1));
                    return Optional.empty();
                };
        return StateSpec.function(function).timeout(gap);
    }

    @Override
    public SessionStreams sessions(JavaDStream<Visit> visits, Duration gap) {
        JavaMapWithStateDStream<String, String, Session, Session> ended = visits.mapToPair(
                        visit -> new Tuple2<>(visit.user(), visit.page()))
                .mapWithState(spec(gap));
        JavaDStream<Session> open = ended.stateSnapshots()
                .map(Tuple2::_2)
                .transform((all, time) ->
                        all.filter(session -> time.milliseconds() - session.last() <= gap.milliseconds()));
        return new SessionStreams(ended, open);
    }
}

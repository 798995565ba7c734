package dev.statekit.alternatives.loginsessions;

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
import scala.Tuple2;

/** Lesson 05 with state of its own, a sweep in every second batch, and a table that is not filtered. */
public final class LoginSessions implements LoginSessionsLesson<long[]> {
    @Override
    public StateSpec<String, String, long[], Session> spec(Duration gap) {
        Function4<Time, String, Optional<String>, State<long[]>, Optional<Session>> function =
                (time, user, page, state) -> {
                    long now = time.milliseconds();
                    boolean over = state.exists() && now > state.get()[1] + gap.milliseconds();
                    Optional<Session> ended = over ? Optional.of(session(user, state.get())) : Optional.empty();
                    if (page.isPresent()) {
                        long[] old = state.exists() && !over ? state.get() : new long[] {now, now, 0};
                        state.update(new long[] {old[0], now, old[2] + 1});
                    }
                    return ended;
                };
        return StateSpec.function(function).timeout(gap).numPartitions(3);
    }

    @Override
    public SessionStreams sessions(JavaDStream<Visit> visits, Duration gap) {
        var ended = visits.mapToPair(visit -> new Tuple2<>(visit.user(), visit.page()))
                .mapWithState(spec(gap));
        ended.checkpoint(visits.dstream().slideDuration().times(2));
        return new SessionStreams(ended, ended.stateSnapshots().map(entry -> session(entry._1(), entry._2())));
    }

    private static Session session(String user, long[] state) {
        return new Session(user, state[0], state[1], state[2]);
    }
}

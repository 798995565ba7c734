package dev.statekit.specs.loginsessions;

import static dev.statekit.specs.totals.TotalsModel.idle;
import static java.time.Duration.ofMillis;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.local.SparkLog;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.scenario.Times;
import dev.statekit.specs.chains.Events;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.text.Crowd;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.api.java.JavaDStream;
import scala.Tuple2;

/** The checks of lesson 05. */
@About(
        folder = "05-map-with-state",
        title = "Login sessions with mapWithState",
        minutes = 30,
        answer = "dev.statekit.lessons.loginsessions.LoginSessions")
public class LoginSessionChecks extends LessonChecks {
    private static final Pace USUAL = new Pace(1000, 3000);
    /** Gaps on, just below and between multiples of the interval, shorter than it, and from 1 ms to beyond an int. */
    private static final List<Pace> PACES = List.of(
            USUAL,
            new Pace(1000, 1999),
            new Pace(300, 750),
            new Pace(500, 6000),
            new Pace(864_000_000, 2_592_000_000L),
            new Pace(1, 1),
            new Pace(20, 70),
            new Pace(2_592_000_000L, 1));

    private static final long MONTH = Events.ODD_MONTH.toMillis();
    private static final Visit A = new Visit("a", "/home");
    private static final Visit B = new Visit("b", "/home");

    private final LoginSessionsLesson<?> answer;

    /** In milliseconds. */
    private record Pace(long interval, long gap) {
        String label() {
            return "gap " + Times.show(ofMillis(gap)) + ", a batch every " + Times.show(ofMillis(interval));
        }
    }

    public LoginSessionChecks(LoginSessionsLesson<?> answer) {
        this.answer = answer;
        // StateSpec.function starts Spark's logging, which would settle on the screen.
        SparkLog.sendToFile();
    }

    @Check(order = 1, points = 1)
    public void aSilentSessionEndsOnce() {
        worked(idle(Scenario.of(A, A).thenBatch(A), 20));
    }

    @Check(order = 2, points = 1)
    public void aPauseOfExactlyTheGapEndsNothing() {
        Scenario<Visit> untilTheSweep =
                idle(idle(Scenario.of(A), 2).thenBatch(A), 2).thenBatch(A);
        worked(idle(untilTheSweep, 13));
    }

    @Check(order = 3, points = 2)
    public void theGapIsStrictThoughTheTimeoutIsLate() {
        worked(idle(idle(Scenario.of(B), 5).thenBatch(B), 13));
    }

    @Check(order = 4, points = 3)
    public void everySessionEndsOnceAndOnTime() {
        forAll(scenarios());
        worked(idle(Scenario.ofBatches(List.of(Collections.nCopies(Crowd.PAST_A_SHORT, A))), 9));
        worked(idle(Scenario.ofBatches(Collections.nCopies(1100, List.of(A))), 10));
        // A session has no longest life: this one lasts three years.
        Pace daily = new Pace(86_400_000, 86_400_000);
        example(
                function(answer, daily),
                idle(Scenario.ofBatches(Collections.nCopies(1100, List.of(A))), 10),
                new SessionModel(daily.gap, false));
    }

    @Check(order = 5, points = 1)
    public void restartsAndReplaysChangeNothing() {
        forAll(scenarios().withRestarts().withReplays());
    }

    @Check(order = 6, points = 2, spark = true)
    public void theTableListsEveryOpenSession() {
        // A pause of exactly the gap shows a wiring that shortens it by as little as 1 ms.
        exampleOnSpark(
                wired(new Pace(MONTH, MONTH)),
                Scenario.of(A, A, B).then(crowd(Crowd.PAST_A_CAP)),
                new SessionModel(MONTH, true));
    }

    @Check(order = 7, points = 2, spark = true)
    public void everyRuleHoldsOnRealSpark() {
        Pace pace = new Pace(300, 600);
        onSpark(
                wired(pace),
                scenarios().upToBatches(21).withRestarts().withReplays(),
                new SessionModel(pace.gap, true).and(Rules.replaysChangeNothing()));
        // A pause of 1 ms more shows one that lengthens it, at either end of its range.
        exampleOnSpark(
                wired(new Pace(MONTH + 1, MONTH)), Scenario.of(A, B).thenBatch(A), new SessionModel(MONTH, true));
        Step<Visit> crowd = crowd(Crowd.PAST_A_SMALL_CAP);
        exampleOnSpark(
                wired(new Pace(2, 1)), Scenario.<Visit>empty().then(crowd).then(crowd), new SessionModel(1, true));
    }

    /** A visit by a, and by each of this many others, whose names serve as pages too. */
    private static Step<Visit> crowd(int users) {
        return new Step.Batch<>(Stream.concat(
                        Stream.of(A), Crowd.keys(users).stream().map(user -> new Visit(user, user)))
                .toList());
    }

    private void worked(Scenario<Visit> scenario) {
        example(function(answer, USUAL), scenario, new SessionModel(USUAL.gap, false));
    }

    private void forAll(Scenarios<Visit> scenarios) {
        for (Pace pace : PACES) {
            inMemory(
                    function(answer, pace),
                    scenarios.withoutBursts(),
                    IN_MEMORY / PACES.size(),
                    new SessionModel(pace.gap, false).and(Rules.replaysChangeNothing()));
        }
    }

    private static Scenarios<Visit> scenarios() {
        return Scenarios.of(draft -> new Visit(
                        draft.key(), draft.pick("/home", "/cart", "", "/login", "/logout", "/favicon.ico", "/health")))
                .keys(Text.ANY)
                .withQuietSpells()
                .upToBatches(32);
    }

    private static <S> Job<Visit, SessionRow> function(LoginSessionsLesson<S> answer, Pace pace) {
        return Job.mapWithState(
                        (Visit visit) -> new Tuple2<>(visit.user(), visit.page()),
                        answer.spec(Durations.milliseconds(pace.gap)))
                .rowsAs(session -> new SessionRow(true, session))
                .every(ofMillis(pace.interval))
                .labelled(pace.label());
    }

    private Job<Visit, SessionRow> wired(Pace pace) {
        return Job.<String, Visit, SessionRow>dstream()
                .keyedBy(Visit::user)
                .outputKeyedBy(row -> row.session().user())
                .wiredAs(visits -> tagged(answer.sessions(visits, Durations.milliseconds(pace.gap))))
                .withCodeIn(answer.getClass())
                .every(ofMillis(pace.interval))
                .labelled(pace.label());
    }

    private static JavaDStream<SessionRow> tagged(SessionStreams streams) {
        return streams.ended()
                .map(session -> new SessionRow(true, session))
                .union(streams.open().map(session -> new SessionRow(false, session)));
    }
}

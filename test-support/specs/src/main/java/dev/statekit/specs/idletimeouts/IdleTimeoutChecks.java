package dev.statekit.specs.idletimeouts;

import static dev.statekit.specs.chains.Events.event;
import static java.time.Duration.ofSeconds;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import dev.statekit.specs.chains.Elsewhere;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.chains.Events;
import dev.statekit.specs.chains.LookAlikes;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.text.Crowd;
import java.time.Duration;
import java.util.function.Function;
import org.apache.spark.sql.Encoders;

/** The checks of lesson 07. Each also requires the right rows, so that an answer which does nothing earns nothing. */
@About(
        folder = "07-idle-timeouts",
        title = "Idle timeouts with mapGroupsWithState",
        minutes = 30,
        answer = "dev.statekit.lessons.idletimeouts.IdleTimeouts")
public class IdleTimeoutChecks extends LessonChecks {
    private static final Duration TEN_SECONDS = ofSeconds(10);

    private static final Rule<Event, ChainSummary> SAME_AGAIN =
            Rules.<Event, ChainSummary>replaysChangeNothing().and(Rules.restartsChangeNothing());

    private final IdleTimeoutsLesson<?> answer;

    public IdleTimeoutChecks(IdleTimeoutsLesson<?> answer) {
        this.answer = answer;
    }

    @Check(order = 1, points = 1)
    public void anIdleChainClosesOnce() {
        worked(Scenario.of(event("e1", "a", 0), event("e2", "a", 1))
                .thenWait(ofSeconds(11))
                .thenWait(ofSeconds(11)));
    }

    @Check(order = 2, points = 1)
    public void eachEventPutsTheTimeoutOff() {
        worked(Scenario.of(event("e1", "a", 0))
                .thenWait(ofSeconds(6))
                .thenBatch(event("e2", "a", 6))
                .thenWait(ofSeconds(6))
                .thenWait(ofSeconds(6)));
    }

    @Check(order = 3, points = 1)
    public void aReturningKeyGetsANewId() {
        worked(Scenario.of(event("e1", "a", 0)).thenWait(ofSeconds(11)).thenBatch(event("e2", "a", 11)));
    }

    @Check(order = 4, points = 2)
    public void aChainClosesExactlyWhenIdle() {
        forAll(SummaryModel::new);
        worked(Events.burst(Crowd.PAST_A_SHORT).thenWait(ofSeconds(11)));
        // A chain has no longest life: this one lasts over a year.
        Duration day = Duration.ofDays(1);
        Scenario<Event> daily = Scenario.empty();
        for (int n = 0; n < 400; n++) {
            daily = daily.thenBatch(event("e" + n, "a", 0)).thenWait(day);
        }
        example(job(answer, day), daily, new SummaryModel(day));
    }

    @Check(order = 5, points = 2)
    public void aClosedChainLeavesState() {
        forAll(timeout -> Rules.<Event, ChainSummary>idleStateIsEvicted(timeout).and(new SummaryModel(timeout)));
    }

    @Check(order = 6, points = 2)
    public void restartsAndReplaysChangeNothing() {
        forAll(timeout -> SAME_AGAIN.and(new SummaryModel(timeout)));
        example(job(answer, TEN_SECONDS), Scenario.of(event("e1", "a", 0)), Elsewhere.givesTheSameRows());
    }

    @Check(order = 7, points = 1)
    public void orderWithinABatchChangesNothing() {
        forAll(timeout ->
                Rules.<Event, ChainSummary>orderWithinABatchChangesNothing().and(new SummaryModel(timeout)));
    }

    @Check(order = 8, points = 1)
    public void differentChainsHaveDifferentIds() {
        example(
                job(answer, LookAlikes.GAP),
                LookAlikes.chains(),
                new SummaryModel(LookAlikes.GAP)
                        .and(LookAlikes.idsAreNoShortHashes(ChainSummary::getKey, ChainSummary::getChainId)));
    }

    @Check(order = 9, points = 3, spark = true)
    public void everyRuleHoldsOnRealSpark() {
        Duration least = Duration.ofMillis(1);
        exampleThroughTheWiring(
                job(answer, least),
                Events.returnsAround(least),
                new SummaryModel(least).and(Rules.idleStateIsEvicted(least)));
        Duration timeout = Events.ODD_MONTH;
        Job<Event, ChainSummary> job = job(answer, timeout);
        exampleThroughTheWiring(job, Events.returnsAround(timeout), new SummaryModel(timeout));
        exampleThroughTheWiring(job, Events.crowd(Crowd.PAST_A_CAP), new SummaryModel(timeout));
        onSpark(
                job,
                Events.withClockMovesAround(timeout),
                new SummaryModel(timeout)
                        .and(Rules.idleStateIsEvicted(timeout))
                        .and(SAME_AGAIN)
                        .and(Rules.orderWithinABatchChangesNothing()));
    }

    private void worked(Scenario<Event> scenario) {
        example(job(answer, TEN_SECONDS), scenario, new SummaryModel(TEN_SECONDS));
    }

    private void forAll(Function<Duration, Rule<Event, ChainSummary>> rule) {
        for (Duration timeout : Events.IDLE_SPANS) {
            inMemory(
                    job(answer, timeout),
                    Events.withClockMovesAround(timeout),
                    IN_MEMORY / Events.IDLE_SPANS.size(),
                    rule.apply(timeout));
        }
    }

    private static <S> Job<Event, ChainSummary> job(IdleTimeoutsLesson<S> answer, Duration timeout) {
        return Job.mapGroups(answer.function(timeout))
                .keyedBy(Event::getKey)
                .outputKeyedBy(ChainSummary::getKey)
                .encodedAs(
                        Encoders.STRING(),
                        Encoders.bean(Event.class),
                        answer.stateEncoder(),
                        Encoders.bean(ChainSummary.class))
                .processingTime()
                .wiredAs(events -> answer.summarise(events, timeout))
                .labelled("timeout " + Times.show(timeout));
    }
}

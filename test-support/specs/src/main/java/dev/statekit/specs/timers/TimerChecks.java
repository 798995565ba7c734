package dev.statekit.specs.timers;

import static dev.statekit.specs.chains.Events.event;
import static java.time.Duration.ofSeconds;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.chains.Events;
import dev.statekit.specs.chains.LookAlikes;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.idletimeouts.ChainSummary;
import dev.statekit.specs.idletimeouts.SummaryModel;
import dev.statekit.specs.orderedchains.ChainModel;
import dev.statekit.specs.orderedchains.OrderedChainContract;
import dev.statekit.specs.text.Crowd;
import java.time.Duration;
import org.apache.spark.sql.Encoders;

/** The checks of lesson 09: lesson 08's, unchanged, and a few for timers and TTL. */
@About(
        folder = "09-timers",
        title = "Timers and TTL with transformWithState",
        minutes = 75,
        answer = "dev.statekit.lessons.timers.Timers")
public class TimerChecks extends OrderedChainContract {
    private final TimersLesson answer;

    public TimerChecks(TimersLesson answer) {
        super(answer);
        this.answer = answer;
    }

    @Override
    protected StructuredJob<String, Event, ?, ChainedEvent> operator(Duration gap) {
        return Job.transform(answer.chains(gap))
                .encodedAs(Encoders.STRING(), Encoders.bean(Event.class), Encoders.bean(ChainedEvent.class));
    }

    /** A trace counts timers as state, so this is eviction again, on a busy stream, where timers are set in the past. */
    @Check(order = 11, points = 2)
    public void noTimerIsLeftOver() {
        forAll(
                OrderedChainContract::hardest,
                gap -> new ChainModel(gap).and(trace -> {
                    try {
                        Rules.<Event, ChainedEvent>idleStateIsEvicted(gap).check(trace);
                    } catch (Violation violation) {
                        throw violation.noting("A timer is state too. It stays until it fires or is deleted.");
                    }
                }));
    }

    @Check(order = 12, points = 1)
    public void ttlKeepsABusyKey() {
        Duration ttl = ofSeconds(10);
        example(
                visits(ttl),
                Scenario.of(event("e1", "a", 0))
                        .thenWait(ofSeconds(6))
                        .thenBatch(event("e2", "a", 6))
                        .thenWait(ofSeconds(6))
                        .thenBatch(event("e3", "a", 12)),
                new SummaryModel(ttl, true));
    }

    @Check(order = 13, points = 2)
    public void ttlDropsAnIdleKey() {
        for (Duration ttl : Events.IDLE_SPANS) {
            inMemory(
                    visits(ttl),
                    Events.withClockMovesAround(ttl),
                    IN_MEMORY / Events.IDLE_SPANS.size(),
                    visitRules(ttl));
        }
        SummaryModel model = new SummaryModel(LookAlikes.GAP, true);
        example(visits(LookAlikes.GAP), Events.burst(Crowd.PAST_A_SHORT), model);
        example(
                visits(LookAlikes.GAP),
                LookAlikes.chains(),
                model.and(LookAlikes.idsAreNoShortHashes(ChainSummary::getKey, ChainSummary::getChainId)));
    }

    @Check(order = 21, points = 2, spark = true)
    public void ttlHoldsOnRealSpark() {
        Duration least = Duration.ofMillis(1);
        exampleThroughTheWiring(visits(least), Events.returnsAround(least), new SummaryModel(least, true));
        Duration ttl = Events.ODD_MONTH;
        Job<Event, ChainSummary> job = visits(ttl);
        exampleThroughTheWiring(job, Events.returnsAround(ttl), new SummaryModel(ttl, true));
        exampleThroughTheWiring(job, Events.crowd(Crowd.PAST_A_SMALL_CAP), new SummaryModel(ttl, true));
        onSpark(job, Events.withClockMovesAround(ttl), visitRules(ttl));
    }

    private static Rule<Event, ChainSummary> visitRules(Duration ttl) {
        return new SummaryModel(ttl, true)
                .and(Rules.idleStateIsEvicted(ttl))
                .and(Rules.replaysChangeNothing())
                .and(Rules.restartsChangeNothing())
                .and(Rules.orderWithinABatchChangesNothing());
    }

    private Job<Event, ChainSummary> visits(Duration ttl) {
        return Job.transform(answer.visits(ttl))
                .keyedBy(Event::getKey)
                .outputKeyedBy(ChainSummary::getKey)
                .encodedAs(Encoders.STRING(), Encoders.bean(Event.class), Encoders.bean(ChainSummary.class))
                .processingTime()
                .wiredAs(events -> answer.countVisits(events, ttl))
                .labelled("TTL " + Times.show(ttl));
    }
}

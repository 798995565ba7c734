package dev.statekit.specs.orderedchains;

import static dev.statekit.specs.chains.Events.event;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.scenario.Times;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Elsewhere;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.chains.Events;
import dev.statekit.specs.chains.LookAlikes;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.text.Crowd;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The checks of ordered chains, whichever API an answer uses. Each also requires the right rows, so that an answer
 * which does nothing earns nothing. Each adds one hardship, so that the first to fail points at the cause.
 */
public abstract class OrderedChainContract extends LessonChecks {
    private static final Duration TEN_SECONDS = ofSeconds(10);

    /** No lateness, lateness beyond the gap, and from 1 ms to more milliseconds than an int holds. */
    private static final List<Spans> SPANS = List.of(
            new Spans(TEN_SECONDS, ofSeconds(5)),
            new Spans(ofSeconds(5), Duration.ZERO),
            new Spans(ofSeconds(3), ofSeconds(20)),
            new Spans(ofMillis(1500), ofMillis(2500)),
            new Spans(ofMillis(100), ofMillis(50)),
            new Spans(ofMillis(1), ofMillis(3)),
            new Spans(Duration.ofMinutes(90), Duration.ofDays(40)),
            new Spans(Duration.ofDays(31), Duration.ofHours(1)));

    private static final Rule<Event, ChainedEvent> NOTHING_EARLY = ChainModel::requireNothingEarly;
    private static final Rule<Event, ChainedEvent> NO_DUPLICATES = Rules.nothingIsEmittedTwice(ChainedEvent::getId);
    private static final Rule<Event, ChainedEvent> STABLE_IDS =
            Rules.idsAreStable(ChainedEvent::getId, ChainedEvent::getChainId);
    private static final Rule<Event, ChainedEvent> SAME_AGAIN =
            Rules.<Event, ChainedEvent>replaysChangeNothing().and(Rules.restartsChangeNothing());

    private final ChainStep wiring;

    private record Spans(Duration gap, Duration lateness) {
        Scenarios<Event> scenarios() {
            return Events.withRestartsAndReplays().inWholeMillis().around(gap).lateness(lateness);
        }
    }

    protected OrderedChainContract(ChainStep wiring) {
        this.wiring = wiring;
    }

    /** The answer's operator, with its encoders. */
    protected abstract StructuredJob<String, Event, ?, ChainedEvent> operator(Duration gap);

    @Check(order = 1, points = 1)
    public void aStepGreaterThanTheGapStartsANewChain() {
        worked(
                ofSeconds(5),
                Scenario.of(event("e1", "a", 0), event("e2", "a", 10), event("e3", "a", 21), event("e4", "b", 60)));
    }

    @Check(order = 2, points = 1)
    public void anEventWaitsForEarlierOnes() {
        worked(
                ofSeconds(20),
                Scenario.of(event("e1", "a", 20))
                        .thenBatch(event("e2", "a", 10))
                        .thenBatch(event("e3", "b", 60)));
    }

    @Check(order = 3, points = 2)
    public void eventsComeOutInOrderAndOnTime() {
        forAll(UnaryOperator.identity(), gap -> new ChainModel(gap).and(NOTHING_EARLY));
    }

    @Check(order = 4, points = 2)
    public void restartsAndReplaysChangeNothing() {
        forAll(UnaryOperator.identity(), gap -> SAME_AGAIN.and(new ChainModel(gap)));
        example(
                job(TEN_SECONDS, Duration.ZERO),
                Scenario.of(event("e1", "a", 0)).thenBatch(event("e2", "b", 60)),
                Elsewhere.givesTheSameRows());
    }

    @Check(order = 5, points = 3)
    public void idsDoNotDependOnArrivalOrder() {
        example(
                job(TEN_SECONDS, ofSeconds(20)),
                Scenario.of(event("e1", "a", 20)).thenBatch(event("e2", "a", 15), event("e3", "b", 60)),
                STABLE_IDS);
        forAll(UnaryOperator.identity(), gap -> STABLE_IDS.and(new ChainModel(gap)));
    }

    @Check(order = 6, points = 2)
    public void aRedeliveredEventComesOutOnce() {
        forAll(Scenarios::withRedeliveries, gap -> NO_DUPLICATES.and(new ChainModel(gap)));
    }

    @Check(order = 7, points = 2)
    public void anIdleChainLeavesState() {
        forAll(
                UnaryOperator.identity(),
                gap -> Rules.<Event, ChainedEvent>idleStateIsEvicted(gap).and(new ChainModel(gap)));
    }

    /** Late rows, and the rows of a busy stream that are admitted though they lie behind the watermark. */
    @Check(order = 8, points = 3)
    public void aLateEventBreaksNothing() {
        forAll(OrderedChainContract::hardest, gap -> everyRule(gap).and(Rules.restartsChangeNothing()));
    }

    @Check(order = 9, points = 2)
    public void aBusyKeyKeepsBoundedState() {
        Rule<Event, ChainedEvent> rule =
                Rules.<Event, ChainedEvent>stateIsBounded().and(new ChainModel(TEN_SECONDS));
        example(job(TEN_SECONDS, ofSeconds(15)), steady(100, 100, 0.1), rule);
        // A small window shows a small leak; and with steps beyond the gap, a leak for each chain.
        example(job(TEN_SECONDS, ofSeconds(2)), steady(300, 1, 1), rule);
        example(job(TEN_SECONDS, ofSeconds(30)), steady(300, 1, 11), rule);
        // However many events wait, none leaves early and each is known again.
        Scenario<Event> burst = Events.burst(Crowd.PAST_A_CAP);
        List<Event> last = new ArrayList<>(burst.events().subList(0, 100));
        last.add(event("last", "b", 60));
        example(
                job(TEN_SECONDS, ofSeconds(5)),
                burst.then(new Step.Batch<>(last)),
                NOTHING_EARLY.and(new ChainModel(TEN_SECONDS)));
        // A chain has no longest life: this one lasts over a year.
        Duration day = Duration.ofDays(1);
        example(job(day, Duration.ZERO), steady(400, 1, 86_400), new ChainModel(day));
        // A chain longer than 16 bits can count, of which few events wait at a time.
        worked(Duration.ZERO, steady(Crowd.PAST_A_SHORT / 1000 + 1, 1000, 0.001).withoutIdleBatches());
    }

    @Check(order = 10, points = 1)
    public void differentChainsHaveDifferentIds() {
        example(
                job(LookAlikes.GAP, Duration.ZERO),
                LookAlikes.chains(),
                new ChainModel(LookAlikes.GAP)
                        .and(LookAlikes.idsAreNoShortHashes(ChainedEvent::getKey, ChainedEvent::getChainId)));
    }

    @Check(order = 20, points = 4, spark = true)
    public void everyRuleHoldsOnRealSpark() {
        // The wiring gets each span at both ends of its range.
        Duration least = ofMillis(1);
        exampleThroughTheWiring(
                job(least, Events.ODD_MONTH),
                Scenario.of(event("e1", "a", 0), event("e2", "a", 0.001), event("e3", "a", 0.003))
                        .thenBatch(event("e4", "b", 1e9))
                        .thenBatch()
                        .withoutIdleBatches(),
                ChainModel.watermarkTrailsBy(Events.ODD_MONTH)
                        .and(new ChainModel(least))
                        .and(Rules.idleStateIsEvicted(least)));
        Spans spans = new Spans(Events.ODD_MONTH, Duration.ZERO);
        Job<Event, ChainedEvent> job = job(spans.gap, spans.lateness);
        double gap = spans.gap.toMillis() / 1000.0;
        exampleThroughTheWiring(
                job,
                Scenario.of(
                        event("e1", "a", 0),
                        event("e2", "a", gap),
                        event("e3", "a", 2 * gap + 0.001),
                        event("e4", "b", 1e10)),
                everyRule(spans.gap));
        exampleThroughTheWiring(
                job,
                Events.crowd(Crowd.PAST_A_SMALL_CAP)
                        .thenBatch(event("last", "b", 1e9))
                        .withoutIdleBatches()
                        .thenBatch(),
                new ChainModel(spans.gap));
        onSpark(
                job,
                hardest(spans.scenarios()),
                everyRule(spans.gap).and(ChainModel.watermarkTrailsBy(spans.lateness)));
    }

    protected final void forAll(
            UnaryOperator<Scenarios<Event>> hardship, Function<Duration, Rule<Event, ChainedEvent>> rule) {
        for (Spans spans : SPANS) {
            inMemory(
                    job(spans.gap, spans.lateness),
                    hardship.apply(spans.scenarios()),
                    IN_MEMORY / SPANS.size(),
                    rule.apply(spans.gap));
        }
    }

    private void worked(Duration lateness, Scenario<Event> scenario) {
        example(job(TEN_SECONDS, lateness), scenario, new ChainModel(TEN_SECONDS));
    }

    private Job<Event, ChainedEvent> job(Duration gap, Duration lateness) {
        return operator(gap)
                .keyedBy(Event::getKey)
                .outputKeyedBy(ChainedEvent::getKey)
                .eventTime("at", lateness)
                .wiredAs(events -> wiring.chain(events, gap, lateness))
                .labelled("gap " + Times.show(gap));
    }

    protected static Scenarios<Event> hardest(Scenarios<Event> scenarios) {
        return scenarios.withRedeliveries().withLateRows().withBusyStreams();
    }

    /** No batch is compared with a run in memory, since a wiring may release an event later than its function alone. */
    private static Rule<Event, ChainedEvent> everyRule(Duration gap) {
        return new ChainModel(gap)
                .and(NOTHING_EARLY)
                .and(Rules.idleStateIsEvicted(gap))
                .and(Rules.replaysChangeNothing())
                .and(STABLE_IDS);
    }

    /** One key that never rests. Its IDs have one length, so that they do not count as growth. */
    private static Scenario<Event> steady(int batches, int perBatch, double stepSeconds) {
        return Scenario.ofBatches(IntStream.range(0, batches)
                .mapToObj(batch -> IntStream.range(batch * perBatch, (batch + 1) * perBatch)
                        .mapToObj(n -> event("e" + (10_000 + n), "a", n * stepSeconds))
                        .toList())
                .toList());
    }
}

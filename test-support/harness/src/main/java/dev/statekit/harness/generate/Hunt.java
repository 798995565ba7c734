package dev.statekit.harness.generate;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.generate.ForAll.Failed;
import dev.statekit.harness.generate.Traffic.Feature;
import dev.statekit.harness.internals.evidence.Evidence;
import dev.statekit.harness.internals.evidence.Situation;
import dev.statekit.harness.internals.evidence.Situation.Need;
import dev.statekit.harness.internals.job.DStreamDefinition;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.job.EventTime;
import dev.statekit.harness.internals.job.StreamDefinition;
import dev.statekit.harness.internals.job.StructuredDefinition;
import dev.statekit.harness.internals.memory.DirectCalls;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;

/** One search: it fits the scenarios to the job, then adds rounds for whatever its rules still lack. */
abstract class Hunt<I, O> {
    /** A timeout further off than this is a way to say "never". */
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(3660);

    /** A DStream looks for timeouts only in every tenth batch. */
    private static final int BATCHES_TO_NOTICE = 12;

    private static final int ENOUGH = 200;

    final Job<I, O> job;
    final Definition<I, O> definition;
    final long seed;
    final Duration shrinking;
    final Random random;
    private final Rule<I, O> rule;
    private final Evidence evidence = new Evidence();

    Hunt(Job<I, O> job, Rule<I, O> rule, long seed, Duration shrinking) {
        this.job = job;
        this.definition = job.definition();
        this.rule = rule;
        this.seed = seed;
        this.shrinking = shrinking;
        this.random = new Random(seed);
    }

    /** Checks this many scenarios, each after the change, and throws the smallest failure. */
    abstract void round(Scenarios<I> scenarios, int count, UnaryOperator<Scenario<I>> change);

    /** Checks one scenario, and throws the smallest failure. */
    abstract void check(Shrinkable<Scenario<I>> scenario);

    /** The most batches that this engine adds to a scenario for time to pass. */
    abstract int mostBatches();

    final void search(Scenarios<I> given, int count) {
        ForAll.requireSome(count);
        Scenarios<I> scenarios = fitted(given);
        round(scenarios, count, UnaryOperator.identity());
        if (definition instanceof DStreamDefinition<?, I, ?, O> stream) {
            stream.timeout()
                    .filter(timeout -> batchesIn(timeout) > scenarios.mostBatches())
                    .ifPresent(timeout -> letTimePass(scenarios, count, timeout));
        }
        for (Need need : Need.values()) {
            evidence.missing().stream()
                    .filter(situation -> situation.need() == need)
                    .max(Comparator.comparing(Situation::span))
                    .ifPresent(situation -> bringAbout(situation, scenarios, count));
        }
        // A short search can miss by chance what is common enough.
        if (!evidence.missing().isEmpty() && count < ENOUGH) {
            search(given, ENOUGH);
        } else if (!evidence.missing().isEmpty()) {
            throw new AssertionError(whyNot(evidence.missing().get(0)));
        }
    }

    private Scenarios<I> fitted(Scenarios<I> given) {
        Scenarios<I> scenarios = definition.followsTheClock() ? given.with(Feature.CLOCK_MOVES) : given;
        scenarios =
                scenarios.fitted(definition.eventTime().map(EventTime::lateness).orElse(null), List.of(), 1);
        if (definition instanceof StreamDefinition<I, O> stream && stream.isWired()) {
            Scenarios<I> unaimed = scenarios;
            scenarios = stream.wiring()
                    .map(wiring -> unaimed.fitted(null, wiring.spans(), 1).aimedAt(wiring.windowEdges()))
                    .orElse(unaimed);
        }
        if (definition instanceof StructuredDefinition<?, I, ?, O> structured) {
            Random samples = new Random(seed);
            Scenarios<I> tame = scenarios.tame();
            Duration timeout = Duration.ofMillis(IntStream.range(0, 10)
                    .mapToLong(unused -> DirectCalls.longestTimeout(
                            structured, tame.draw(samples).value()))
                    .filter(span -> span < LONGEST_TIMEOUT.toMillis())
                    .max()
                    .orElse(0));
            if (timeout.compareTo(scenarios.longestSpan()) > 0) {
                return scenarios.fitted(null, List.of(timeout), 1);
            }
        }
        return scenarios;
    }

    private void bringAbout(Situation situation, Scenarios<I> scenarios, int count) {
        int warmUp = definition instanceof DStreamDefinition<?, I, ?, O> stream ? stream.batchesBeforeRestart() : 0;
        UnaryOperator<Scenario<I>> restartable = scenario -> scenario.withSteps(
                Stream.concat(Scenario.<I>empty().thenEmptyBatches(warmUp).steps().stream(), scenario.steps().stream())
                        .toList());
        switch (situation.need()) {
            case REPLAYS -> round(scenarios.with(Feature.REPLAYS), count, restartable);
            case RESTARTS -> round(scenarios.with(Feature.RESTARTS), count, restartable);
            case TIME -> letTimePass(scenarios, count, situation.span());
            case LATENESS -> round(scenarios.fitted(situation.span(), List.of(), 1), count, UnaryOperator.identity());
            case STEADY_LOAD ->
                scenarios
                        .steady(Math.min(mostBatches(), definition.isWired() ? 64 : 1000), random)
                        .forEach(this::checkSteady);
            case NOTHING -> {}
        }
    }

    private void checkSteady(Shrinkable<Scenario<I>> scenario) {
        try {
            check(scenario);
        } catch (Violation violation) {
            throw violation.noting("If the job rightly keeps state for longer than this run, give that span to the"
                    + " scenarios' around(...).");
        }
    }

    private void letTimePass(Scenarios<I> scenarios, int count, Duration span) {
        if (!definition.runsAtIntervals()) {
            round(scenarios.fitted(null, List.of(span), 1), count, UnaryOperator.identity());
        } else if (batchesIn(span) <= mostBatches()) {
            int quiet = (int) batchesIn(span);
            round(
                    scenarios.withoutBursts(),
                    Math.min(count, Math.max(5, 200_000 / quiet)),
                    scenario -> scenario.thenEmptyBatches(quiet));
        }
    }

    private long batchesIn(Duration span) {
        return span.dividedBy(((DStreamDefinition<?, I, ?, O>) definition).interval) + BATCHES_TO_NOTICE;
    }

    private String whyNot(Situation missing) {
        String advice = missing.need() == Need.TIME && definition.runsAtIntervals()
                ? "That takes " + batchesIn(missing.span()) + " batches, and this engine adds at most " + mostBatches()
                        + ". Give the job a longer interval with every(...)."
                : "Check that the scenarios make events which the job acts on, that their keys and times come from the"
                        + " draft, and that there are enough of them.";
        return "The search proves nothing, since its rule was never put to the test.\nIn no scenario " + missing.what()
                + ".\n" + advice + " The seed was " + seed + ".";
    }

    /** Whatever a rule throws becomes a violation, so that it is shrunk and shown with its scenario. */
    final void judge(Trace<I, O> trace, boolean packed) {
        try {
            evidence.gather(packed, () -> rule.check(trace));
        } catch (Violation | Refusal | CancellationException e) {
            throw e;
        } catch (Exception | AssertionError | StackOverflowError | LinkageError e) {
            throw Violation.thrownByRule(trace, e);
        }
    }

    final Consumer<Scenario<I>> on(Engine engine) {
        return scenario -> judge(engine.run(job, scenario), false);
    }

    final Failed<Scenario<I>> shrunk(Failed<Scenario<I>> failed, Engine engine) {
        return ForAll.shrink(failed, on(engine), shrinking);
    }
}

package dev.statekit.harness.engine;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.BatchTrace.Kind;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * Walks a query through a scenario's steps and writes down the trace.
 *
 * <pre>{@code
 * Trace<I, O> trace = Playback.play(job, scenario, "in memory", () -> new MyQuery<>(job));
 * }</pre>
 */
public final class Playback<I, O> {
    private final Job<I, O> job;
    private final Scenario<I> scenario;
    private final List<BatchTrace<I, O>> batches = new ArrayList<>();
    private final Runnable forgetStatics;
    private long clock = Scenario.START.toEpochMilli();
    private int step;
    private int nextId;

    private Playback(Job<I, O> job, Scenario<I> scenario) {
        this.job = job;
        this.scenario = scenario;
        this.forgetStatics = job.staticFields().remember();
    }

    public static <I, O> Trace<I, O> play(
            Job<I, O> job, Scenario<I> scenario, String engine, Supplier<Query<I, O>> opener) {
        Playback<I, O> playback = new Playback<>(job, scenario);
        Query<I, O> query = opener.get();
        try (query) {
            while (playback.step < scenario.steps().size()) {
                playback.take(query);
                playback.step++;
            }
        } catch (CancellationException | Violation e) {
            throw e;
        } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
            throw Violation.crash(new Trace<>(job, scenario, engine, playback.batches), playback.step, e);
        } finally {
            playback.forgetStatics.run();
        }
        return new Trace<>(job, scenario, engine, playback.batches);
    }

    private void take(Query<I, O> query) {
        Step<I> current = scenario.steps().get(step);
        if (current instanceof Step.Batch<I> batch) {
            add(Kind.DATA, nextId++, batch.events(), query.batch(batch.events(), clock));
            idleAfterBatch(query);
        } else if (current instanceof Step.Wait<I> wait) {
            clock += wait.duration().toMillis();
            if (job.followsTheClock()) {
                idle(query);
            }
        } else {
            query.stop();
            forgetStatics.run();
            if (current instanceof Step.Replay && !batches.isEmpty()) {
                BatchTrace<I, O> lost = batches.get(batches.size() - 1);
                add(Kind.REPLAY, lost.id(), lost.input(), query.replay());
                idleAfterBatch(query);
            }
        }
    }

    /**
     * A job that follows the clock has nothing to do until the clock moves. And a batch that is about to be replayed
     * died before its commit, so no idle batch came after it.
     */
    private void idleAfterBatch(Query<I, O> query) {
        List<Step<I>> steps = scenario.steps();
        boolean dies = step + 1 < steps.size() && steps.get(step + 1) instanceof Step.Replay;
        if (!job.followsTheClock() && !dies) {
            idle(query);
        }
    }

    private void idle(Query<I, O> query) {
        if (scenario.idleBatches()) {
            query.idle(clock).ifPresent(outcome -> add(Kind.IDLE, nextId++, List.of(), outcome));
        }
    }

    private void add(Kind kind, int id, List<I> input, Query.Outcome<I, O> outcome) {
        batches.add(new BatchTrace<>(
                step,
                id,
                kind,
                outcome.clock(),
                outcome.watermark(),
                input,
                outcome.late(),
                outcome.output(),
                outcome.state()));
    }
}

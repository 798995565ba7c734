package dev.statekit.harness.internals.engine;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.refusal.Jvm;
import dev.statekit.harness.internals.refusal.Misfit;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.report.Blame;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.BatchTrace.Kind;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Walks a query through a scenario's steps and writes down the trace. */
public final class Playback<I, O> {
    private final Definition<I, O> job;
    private final Scenario<I> scenario;
    private final List<BatchTrace<I, O>> batches = new ArrayList<>();
    private final Runnable forgetStatics;
    private long clock = Scenario.START.toEpochMilli();
    private int step;
    private int nextId;
    private boolean running;
    private @Nullable List<?> stored;

    private Playback(Definition<I, O> job, Scenario<I> scenario) {
        this.job = job;
        this.scenario = scenario;
        this.forgetStatics = job.staticFields().remember();
    }

    /** {@code where} is the engine in words, as reports give it. */
    public static <I, O> Trace<I, O> play(
            Job<I, O> job, Scenario<I> scenario, Engine engine, String where, Supplier<Query<I, O>> opener) {
        Playback<I, O> playback = new Playback<>(job.definition(), scenario);
        Supplier<Trace<I, O>> trace = () ->
                new Trace<>(job, scenario, where, playback.batches, playback.stored, other -> engine.run(job, other));
        Query<I, O> query = open(opener);
        try (query) {
            while (playback.step < scenario.steps().size()) {
                playback.take(query);
                playback.step++;
            }
            playback.stored = query.stored().orElse(null);
        } catch (CancellationException | Violation | Refusal e) {
            throw e;
        } catch (Misfit e) {
            throw Violation.of("The wiring must set the watermark that the job was given.", trace.get())
                    .because(Blame.messageOf(e));
        } catch (Exception | StackOverflowError | AssertionError | LinkageError e) {
            Optional<Refusal> notTheJobs = Blame.notTheJobs(e);
            if (notTheJobs.isPresent()) {
                throw notTheJobs.get();
            }
            throw Violation.crash(trace.get(), playback.step, e);
        } finally {
            playback.forgetStatics.run();
        }
        return trace.get();
    }

    private static <I, O> Query<I, O> open(Supplier<Query<I, O>> opener) {
        try {
            return opener.get();
        } catch (RuntimeException | LinkageError e) {
            throw ExceptionUtils.asRuntimeException(
                    Jvm.missingFlag(e).<Throwable>map(refusal -> refusal).orElse(e));
        }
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
        } else if (current instanceof Step.Watermark<I> watermark) {
            raise(query, watermark);
        } else {
            running = false;
            query.stop();
            forgetStatics.run();
            if (current instanceof Step.Replay && !batches.isEmpty()) {
                BatchTrace<I, O> lost = batches.get(batches.size() - 1);
                add(Kind.REPLAY, lost.id(), lost.input(), query.replay());
                idleAfterBatch(query);
            }
        }
    }

    /** Spark has no watermark to raise until it has run a batch, and a new one counts from the batch after. */
    private void raise(Query<I, O> query, Step.Watermark<I> to) {
        if (job.eventTime().isPresent()) {
            if (!running) {
                add(Kind.IDLE, nextId++, List.of(), query.batch(List.of(), clock));
            }
            query.raiseWatermark(to.time().toEpochMilli());
        } else if (!to.time().equals(Scenario.END)) {
            throw new Refusal("The scenario moves the watermark, and the job has none.");
        }
        add(Kind.IDLE, nextId++, List.of(), query.batch(List.of(), clock));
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
                outcome.state(),
                outcome.dropped(),
                outcome.watermarks()));
        running = true;
    }
}

package dev.statekit.harness.generate;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.spark.SparkEngine;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Checks a rule on every scenario of a pack. A rule may ask for a rerun at any point, and alone each would cost a query.
 * So each check has a thread, which waits there until all have asked, and the reruns share a query too. Only one of the
 * threads runs at a time.
 */
final class PackedChecks<I, O> {
    /** How long to look for a smaller failure in the same pack, whose other scenarios may each cost a query. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Job<I, O> job;
    private final SparkEngine engine;
    private final Consumer<Trace<I, O>> rule;
    private final Semaphore paused = new Semaphore(0);
    private long failedAt;

    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** {@code member} is the scenario's place in the pack, or -1 if only the whole pack fails. */
    record Failure<I, O>(int member, @Nullable Trace<I, O> trace, Violation violation, boolean comparedRuns) {}

    PackedChecks(Job<I, O> job, SparkEngine engine, Consumer<Trace<I, O>> rule) {
        this.job = job;
        this.engine = engine;
        this.rule = rule;
    }

    Optional<Failure<I, O>> smallestFailure(List<Scenario<I>> pack) {
        List<Check> checks = IntStream.range(0, pack.size())
                .mapToObj(member -> new Check(member, pack.get(member)))
                .toList();
        try {
            for (List<Check> waiting = checks; !waiting.isEmpty(); ) {
                IdentityHashMap<Scenario<I>, Check> askers = new IdentityHashMap<>();
                // A copy for each, since two checks may ask for one and the same scenario.
                waiting.forEach(check -> askers.put(check.copyOfWanted(), check));
                try {
                    engine.runPacked(
                            job, waiting.stream().map(check -> check.wanted).toList(), trace -> {
                                Objects.requireNonNull(askers.get(trace.scenario()))
                                        .resume(trace);
                                if (failedAt != 0 && System.nanoTime() - failedAt > PATIENCE.toNanos()) {
                                    throw new Enough();
                                }
                            });
                } catch (Enough unused) {
                    // The failure is picked up below.
                } catch (Violation crash) {
                    Check asker = askers.get(crash.trace().scenario());
                    return Optional.of(new Failure<>(asker == null ? -1 : asker.member, null, crash, false));
                }
                Optional<Check> failed = checks.stream()
                        .filter(check -> check.thrown != null)
                        .min(Comparator.comparingInt(
                                check -> pack.get(check.member).events().size()));
                if (failed.isPresent()) {
                    return Optional.of(failed.get().failure());
                }
                waiting = waiting.stream().filter(check -> !check.done).toList();
            }
            return Optional.empty();
        } finally {
            checks.forEach(check -> check.thread.interrupt());
        }
    }

    private static void await(Semaphore turn) {
        try {
            turn.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while a pack was checked");
        }
    }

    /** The semaphores order all reads and writes of its fields. */
    private final class Check {
        final int member;
        final Thread thread = new Thread(this::run, "statekit-check");
        final Semaphore answered = new Semaphore(0);
        Scenario<I> wanted;

        @Nullable
        Trace<I, O> first;

        @Nullable
        Trace<I, O> given;

        @Nullable
        Throwable thrown;

        boolean reran;
        boolean done;

        Check(int member, Scenario<I> scenario) {
            this.member = member;
            wanted = scenario;
            thread.setDaemon(true);
        }

        Scenario<I> copyOfWanted() {
            wanted = wanted.withSteps(wanted.steps());
            return wanted;
        }

        /** Lets the check go on until it ends or asks again. */
        void resume(Trace<I, O> trace) {
            given = trace;
            if (first == null) {
                first = trace;
                thread.start();
            } else {
                answered.release();
            }
            await(paused);
        }

        Failure<I, O> failure() {
            if (thrown instanceof Violation violation) {
                return new Failure<>(member, first, violation, reran);
            }
            throw ExceptionUtils.asRuntimeException(Objects.requireNonNull(thrown));
        }

        private void run() {
            try {
                rule.accept(Objects.requireNonNull(first).rerunBy(this::rerun));
            } catch (Throwable e) {
                thrown = e;
                failedAt = failedAt == 0 ? System.nanoTime() : failedAt;
            } finally {
                done = true;
                paused.release();
            }
        }

        private Trace<I, O> rerun(Scenario<I> other) {
            wanted = other;
            reran = true;
            paused.release();
            await(answered);
            return Objects.requireNonNull(given).rerunBy(this::rerun);
        }
    }
}

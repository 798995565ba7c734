package dev.statekit.workshop.worker;

import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Verdict;
import dev.statekit.workshop.worker.Ending.Kind;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks in a child JVM that stays warm between requests, and is replaced when an answer has spoiled it. */
public final class ChildChecker implements Checker, AutoCloseable {
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration START_UP = Duration.ofMinutes(2);
    private static final Duration AFTER_CANCEL = Duration.ofSeconds(4);

    private final Launcher launcher;
    private final Consumer<String> output;
    private volatile @Nullable WorkerProcess worker;
    private volatile @Nullable Instant cancelled;
    private boolean ready;

    /** {@code output} gets each line that the answer prints. */
    public ChildChecker(Launcher launcher, Consumer<String> output) {
        this.launcher = launcher;
        this.output = output;
    }

    /** Starts a worker, if there is none, and has it warm Spark up in the background. */
    public void warmUp() throws IOException {
        if (worker == null) {
            start().send(Worker.Order.REHEARSE);
        }
    }

    /** From another thread: ends the request that is running, after its present check if that is quick. */
    public void cancel() {
        cancelled = Instant.now();
        WorkerProcess running = worker;
        if (running != null) {
            running.send(Worker.Order.CANCEL);
        }
    }

    @Override
    public Ending check(Request request, Consumer<Checked> each) {
        cancelled = null;
        try {
            WorkerProcess running = worker;
            running = running == null ? start() : running;
            running.send(request);
            return follow(running, request, each);
        } catch (IOException e) {
            return new Ending(Kind.FAULT, "Cannot start a JVM for the checks: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return discard(Ending.CANCELLED);
        }
    }

    private WorkerProcess start() throws IOException {
        WorkerProcess started = new WorkerProcess(launcher, output);
        worker = started;
        ready = false;
        return started;
    }

    /** The worker's frames are matched to the parent's own list of checks, so it can add none and skip none. */
    private Ending follow(WorkerProcess running, Request request, Consumer<Checked> each) throws InterruptedException {
        Queue<GradedCheck> due = new ArrayDeque<>(request.checks());
        Instant since = Instant.now();
        while (true) {
            List<String> frame = running.next(TICK);
            if (frame == null) {
                Instant askedToStop = cancelled;
                if (askedToStop != null && Instant.now().isAfter(askedToStop.plus(AFTER_CANCEL))) {
                    return discard(Ending.CANCELLED);
                }
                // The worker times each check itself. This is for one that hangs as a whole, or in the compiler.
                Duration limit = request.limits()
                        .withoutSpark()
                        .plus(due.isEmpty() ? Duration.ZERO : request.limits().of(due.element()));
                if (Instant.now().isAfter(since.plus(ready ? limit : START_UP))) {
                    return discard(
                            new Ending(ready ? Kind.TIMEOUT : Kind.FAULT, "The JVM of the checks stopped answering."));
                }
                running.checkDisk();
                continue;
            }
            since = Instant.now();
            switch (frame.get(0)) {
                case Worker.READY -> ready = true;
                case Worker.CHECKED -> each.accept(checked(due.remove(), frame));
                case Worker.ENDED -> {
                    Ending ending = new Ending(Kind.valueOf(frame.get(1)), frame.get(2));
                    boolean spoiled = !List.of(Kind.FINISHED, Kind.CANCELLED, Kind.COMPILE_ERROR)
                            .contains(ending.kind());
                    return spoiled ? discard(ending) : ending;
                }
                default -> {
                    Ending cause = running.cause();
                    return discard(
                            ready
                                    ? cause
                                    : new Ending(
                                            Kind.FAULT, "The JVM of the checks did not start. " + cause.message()));
                }
            }
        }
    }

    private static Checked checked(GradedCheck check, List<String> frame) {
        Verdict verdict = new Verdict(check, Verdict.Status.valueOf(frame.get(1)), frame.get(2), frame.get(3), null);
        return new Checked(verdict, frame.get(4), Long.parseLong(frame.get(5)));
    }

    private Ending discard(Ending ending) {
        close();
        return ending;
    }

    @Override
    public void close() {
        WorkerProcess running = worker;
        worker = null;
        if (running != null) {
            running.close();
        }
    }
}

package dev.statekit.workshop.learn;

import dev.statekit.harness.local.SparkLog;
import dev.statekit.specs.check.CheckRunner;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Limits;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.worker.ChildChecker;
import dev.statekit.workshop.worker.Launcher;
import dev.statekit.workshop.worker.Request;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;

/** {@code kit watch}. */
@Command(name = "watch", description = "Checks again on every save, in a warm JVM, and moves on when a lesson passes.")
public final class WatchCommand extends LessonCommand {
    static final String WAITING = "Save to check again. Type h and Enter for a hint, q to quit.";
    private static final long LOOK_MILLIS = 30;

    /** A warm check in memory takes a tenth of a second, and someone is waiting. */
    private static final Limits LIMITS = new Limits(Duration.ofSeconds(10), Limits.DEFAULT.withSpark());

    private final BlockingQueue<String> typed = new LinkedBlockingQueue<>();

    @Override
    int run(Lesson first) throws IOException, InterruptedException, ExecutionException {
        Screen screen = new Screen(out());
        Saves saves = new Saves(workspace());
        background(this::readKeys);
        try (ChildChecker checker = new ChildChecker(Launcher.plain(workspace(), SparkLog.file()), out()::println)) {
            Lesson lesson = first;
            FutureTask<Integer> attempt = attempt(lesson, saves, checker, screen);
            boolean running = true;
            while (true) {
                String key = typed.poll(LOOK_MILLIS, TimeUnit.MILLISECONDS);
                if ("q".equalsIgnoreCase(key)) {
                    return DONE;
                }
                if ("h".equalsIgnoreCase(key)) {
                    screen.plain(Hints.next(workspace(), lesson));
                }
                Optional<Lesson> saved = saves.look(lesson);
                if (saved.isPresent()) {
                    checker.cancel();
                    attempt.get();
                    screen.clear();
                    lesson = saved.get();
                    attempt = attempt(lesson, saves, checker, screen);
                    running = true;
                } else if (running && attempt.isDone()) {
                    boolean passed = attempt.get() == DONE;
                    Optional<Lesson> next =
                            passed ? Course.next(workspace().progress(), lesson.folder()) : Optional.empty();
                    running = next.isPresent();
                    if (running) {
                        lesson = next.get();
                        screen.plain("");
                        attempt = attempt(lesson, saves, checker, screen);
                    } else {
                        // An answer may have ended the worker; the next should be warm before the next save.
                        checker.warmUp();
                        screen.title("\n" + (passed ? ALL_DONE + " " : "") + WAITING);
                    }
                }
            }
        }
    }

    private FutureTask<Integer> attempt(Lesson lesson, Saves saves, ChildChecker checker, Screen screen)
            throws IOException {
        checker.warmUp();
        screen.title("Lesson " + lesson.number() + ": " + lesson.title());
        Request request =
                Request.of(lesson, saves.sources(lesson), lesson.checks(), CheckRunner.DEFAULT_SEED, LIMITS, false);
        FutureTask<Integer> attempt =
                new FutureTask<>(() -> new Attempt(workspace(), screen, request, "").run(checker));
        background(attempt);
        return attempt;
    }

    /** With no terminal the input ends at once, and watching goes on. */
    private void readKeys() {
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(line -> typed.add(line.strip()));
    }

    private static void background(Runnable work) {
        Thread thread = new Thread(work, "watch");
        thread.setDaemon(true);
        thread.start();
    }
}

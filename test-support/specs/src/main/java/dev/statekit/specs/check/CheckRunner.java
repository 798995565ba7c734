package dev.statekit.specs.check;

import dev.statekit.harness.internals.report.Blame;
import dev.statekit.harness.report.Violation;
import dev.statekit.specs.NotStarted;
import dev.statekit.specs.check.Verdict.Status;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a lesson's checks one at a time and words each verdict. Maven's tests and the kit both go through it.
 *
 * @param loader how Spark's executors find the answer's classes
 */
public record CheckRunner(Lesson lesson, long seed, ClassLoader loader, Limits limits) {
    public static final long DEFAULT_SEED = 1;

    public CheckRunner(Lesson lesson, long seed, ClassLoader loader) {
        this(lesson, seed, loader, Limits.DEFAULT);
    }

    /** Runs a check on a new instance of the answer. */
    public Verdict run(GradedCheck check) {
        return run(check, () -> lesson.checksOf(loader));
    }

    Verdict run(GradedCheck check, Callable<LessonChecks> instance) {
        FutureTask<String> task = new FutureTask<>(() -> {
            LessonChecks checks = instance.call();
            checks.begin(check, seed);
            check.method().invoke(checks);
            return checks.work();
        });
        Thread thread = new Thread(task, check.name());
        thread.setDaemon(true);
        thread.setContextClassLoader(loader);
        thread.start();
        Duration limit = limits.of(check);
        try {
            return new Verdict(check, Status.PASSED, task.get(limit.toMillis(), TimeUnit.MILLISECONDS), "", null);
        } catch (ExecutionException e) {
            return failed(
                    check, e.getCause() instanceof InvocationTargetException call ? call.getCause() : e.getCause());
        } catch (TimeoutException e) {
            String where = Blame.usersLine(thread.getStackTrace())
                    .map(line -> " It is at " + line + ".")
                    .orElse("");
            String report = "The check " + check.name() + " has run for " + limit.toSeconds()
                    + " s. Does a loop never end?" + where;
            return new Verdict(check, Status.TIMED_OUT, "", report, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted during " + check.name());
        } finally {
            task.cancel(true);
        }
    }

    private Verdict failed(GradedCheck check, @Nullable Throwable thrown) {
        Throwable failure = Objects.requireNonNull(thrown);
        Optional<Throwable> todo = ExceptionUtils.stream(failure)
                .filter(NotStarted.class::isInstance)
                .findFirst();
        if (todo.isPresent()) {
            StackTraceElement place = todo.get().getStackTrace()[0];
            String folder = "exercises/" + lesson.folder() + "/";
            String report = "Lesson " + lesson.number() + " is not started. Read " + folder + "README.md, then edit\n  "
                    + folder + Lesson.SOURCES + "/" + lesson.packagePath() + "/" + place.getFileName() + ":"
                    + place.getLineNumber();
            return new Verdict(check, Status.NOT_STARTED, "", report, failure);
        }
        String report = failure instanceof Violation violation
                ? violation.report()
                : failure instanceof AssertionError ? String.valueOf(failure.getMessage()) : Blame.explain(failure);
        return new Verdict(check, Status.FAILED, "", report, failure);
    }

    /** The command that gives the same verdict again; {@code which} is empty for the learner's own answer. */
    public static String repeatCommand(Lesson lesson, String which, long seed) {
        return "To repeat it: ./kit check " + lesson.number() + which + " --seed " + seed;
    }
}

package dev.statekit.workshop.grade;

import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Limits;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Verdict;
import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.report.Grade;
import dev.statekit.workshop.report.Graded;
import dev.statekit.workshop.report.Mark;
import dev.statekit.workshop.report.Status;
import dev.statekit.workshop.worker.Checked;
import dev.statekit.workshop.worker.Checker;
import dev.statekit.workshop.worker.ChildChecker;
import dev.statekit.workshop.worker.Ending;
import dev.statekit.workshop.worker.Launcher;
import dev.statekit.workshop.worker.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableFunction;

/**
 * Grades submissions, each in JVMs of its own that stay warm from lesson to lesson.
 *
 * @param workers how many JVMs share one submission's lessons
 */
record Grader(
        Workspace workspace, List<Lesson> lessons, Launcher launcher, int workers, Limits limits, GradeBook book) {
    private static final int MOST_OUTPUT_KEPT = 10_000;
    /** The slow lessons start first, so that the workers end together. */
    private static final Comparator<Lesson> SLOWEST_FIRST = Comparator.comparing((Lesson lesson) ->
                    lesson.checks().stream().filter(GradedCheck::needsSpark).count())
            .thenComparing(Lesson::folder)
            .reversed();

    /** Runs {@code progress} after each lesson. */
    Graded grade(Submission submission, Runnable progress) throws InterruptedException, ExecutionException {
        Map<String, Sources> answers;
        try {
            answers = submission.answers();
        } catch (Refused refused) {
            lessons.forEach(lesson -> progress.run());
            String why = String.valueOf(refused.getMessage());
            return new Graded(
                    submission.name(),
                    lessons.stream()
                            .map(lesson -> unchecked(lesson, Status.COMPILE_ERROR, why))
                            .toList());
        }
        Queue<Lesson> due = new ConcurrentLinkedQueue<>(
                lessons.stream().sorted(SLOWEST_FIRST).toList());
        Map<Lesson, Grade> grades = new HashMap<>();
        inParallel(
                        workers,
                        Collections.nCopies(workers, due),
                        queue -> work(submission.name(), answers, queue, progress))
                .forEach(grades::putAll);
        return new Graded(submission.name(), lessons.stream().map(grades::get).toList());
    }

    /** The results, in the order of the inputs. The first failure interrupts the rest. */
    static <I, O> List<O> inParallel(int threads, List<I> inputs, FailableFunction<I, O, Exception> work)
            throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<O> results = new ArrayList<>();
            for (Future<O> each : inputs.stream()
                    .map(input -> pool.submit(() -> work.apply(input)))
                    .toList()) {
                results.add(each.get());
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }

    /** Takes lessons until none is left. Its JVM starts only if one of them needs checking. */
    @SuppressWarnings("JdkObsolete") // The worker's listener writes it from another thread.
    private Map<Lesson, Grade> work(String name, Map<String, Sources> answers, Queue<Lesson> due, Runnable progress)
            throws IOException {
        StringBuffer printed = new StringBuffer();
        Map<Lesson, Grade> grades = new HashMap<>();
        try (ChildChecker checker = new ChildChecker(launcher, line -> keep(printed, line))) {
            for (Lesson lesson = due.poll(); lesson != null; lesson = due.poll()) {
                Sources answer = answers.getOrDefault(lesson.folder(), workspace.starter(lesson));
                Grade grade = answer.isLike(workspace.starter(lesson))
                        ? unchecked(lesson, Status.NOT_STARTED, "The lesson is not started.")
                        : book.find(name, lesson, answer).orElse(null);
                if (grade == null) {
                    grade = check(lesson, answer, checker, printed);
                    book.keep(name, lesson, answer, grade);
                }
                grades.put(lesson, grade);
                progress.run();
            }
        }
        return grades;
    }

    private static void keep(StringBuffer printed, String line) {
        if (printed.length() < MOST_OUTPUT_KEPT) {
            printed.append(StringUtils.abbreviate(line, MOST_OUTPUT_KEPT)).append('\n');
        }
    }

    private Grade check(Lesson lesson, Sources answer, Checker checker, StringBuffer printed) {
        printed.setLength(0);
        List<Checked> done = new ArrayList<>();
        Ending ending =
                checker.check(Request.of(lesson, answer, lesson.checks(), book.seed(), limits, true), done::add);
        Status status = switch (ending.kind()) {
            case FINISHED ->
                all(done, Verdict.Status.PASSED)
                                && done.size() == lesson.checks().size()
                        ? Status.PASSED
                        : all(done, Verdict.Status.NOT_STARTED) ? Status.NOT_STARTED : Status.FAILED;
            case COMPILE_ERROR -> Status.COMPILE_ERROR;
            case TIMEOUT -> Status.TIMEOUT;
            case OUT_OF_MEMORY -> Status.OUT_OF_MEMORY;
            case CRASHED -> Status.CRASHED;
            case FAULT, CANCELLED -> Status.GRADER_ERROR;
        };
        return new Grade(lesson.folder(), status, ending.message(), printed.toString(), marks(lesson, done));
    }

    private static boolean all(List<Checked> done, Verdict.Status status) {
        return done.stream().allMatch(checked -> checked.verdict().status() == status);
    }

    private static Grade unchecked(Lesson lesson, Status status, String message) {
        return new Grade(lesson.folder(), status, message, "", marks(lesson, List.of()));
    }

    /** A check with no result scores nothing. */
    private static List<Mark> marks(Lesson lesson, List<Checked> done) {
        List<Mark> marks = new ArrayList<>();
        for (GradedCheck check : lesson.checks()) {
            if (marks.size() < done.size()) {
                Checked checked = done.get(marks.size());
                Mark.Result result = switch (checked.verdict().status()) {
                    case PASSED -> Mark.Result.PASSED;
                    case FAILED, TIMED_OUT -> Mark.Result.FAILED;
                    case NOT_STARTED -> Mark.Result.NONE;
                };
                marks.add(new Mark(
                        check.name(),
                        check.points(),
                        result,
                        checked.verdict().report(),
                        checked.picture(),
                        checked.millis()));
            } else {
                marks.add(new Mark(check.name(), check.points(), Mark.Result.NONE, "", "", 0));
            }
        }
        return marks;
    }
}

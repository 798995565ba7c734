package dev.statekit.workshop.grade;

import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Limits;
import dev.statekit.specs.check.Verdict;
import dev.statekit.specs.course.Lesson;
import dev.statekit.specs.course.Sources;
import dev.statekit.specs.course.Workspace;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Grades submissions, each in a JVM of its own that stays warm from lesson to lesson. */
record Grader(Workspace workspace, List<Lesson> lessons, Launcher launcher, Limits limits, GradeBook book) {
    private static final int MOST_OUTPUT_KEPT = 10_000;

    /** Runs {@code progress} after each lesson. */
    @SuppressWarnings("JdkObsolete") // The worker's listener writes it from another thread.
    Graded grade(Submission submission, Runnable progress) throws IOException {
        List<Grade> grades = new ArrayList<>();
        StringBuffer printed = new StringBuffer();
        try (ChildChecker checker = new ChildChecker(launcher, line -> keep(printed, line))) {
            Map<String, Sources> answers = submission.answers();
            for (Lesson lesson : lessons) {
                Sources answer = answers.get(lesson.folder());
                if (answer == null || answer.isLike(workspace.starter(lesson))) {
                    grades.add(unchecked(lesson, Status.NOT_STARTED, "The lesson is not started."));
                } else {
                    Optional<Grade> known = book.find(submission.name(), lesson, answer);
                    Grade grade = known.orElseGet(() -> check(lesson, answer, checker, printed));
                    if (known.isEmpty()) {
                        book.keep(submission.name(), lesson, answer, grade);
                    }
                    grades.add(grade);
                }
                progress.run();
            }
        } catch (Refused refused) {
            for (Lesson lesson : lessons) {
                grades.add(unchecked(lesson, Status.COMPILE_ERROR, String.valueOf(refused.getMessage())));
                progress.run();
            }
        }
        return new Graded(submission.name(), grades);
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

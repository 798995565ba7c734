package dev.statekit.workshop.learn;

import dev.statekit.specs.check.CheckRunner;
import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Verdict;
import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.command.KitCommand;
import dev.statekit.workshop.worker.Checked;
import dev.statekit.workshop.worker.Checker;
import dev.statekit.workshop.worker.Ending;
import dev.statekit.workshop.worker.Request;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of checks as a learner sees it.
 *
 * @param which the options of {@code kit check} that choose this answer; empty for the learner's own
 */
record Attempt(Workspace workspace, Screen screen, Request request, String which) {
    static final String NOW_ON_SPARK = "Passed in memory. Now on real Spark ...";

    /** Prints each verdict as it comes, records the learner's progress, and returns the exit code. */
    int run(Checker checker) {
        Lesson lesson = request.lesson();
        List<GradedCheck> checks = request.checks();
        List<Checked> done = new ArrayList<>();
        Ending ending = checker.check(request, checked -> {
            done.add(checked);
            Verdict verdict = checked.verdict();
            if (!verdict.passed()) {
                screen.bad(verdict.line());
                return;
            }
            screen.good(verdict.line());
            if (!verdict.check().needsSpark()
                    && done.size() < checks.size()
                    && checks.get(done.size()).needsSpark()) {
                screen.plain(NOW_ON_SPARK);
            }
        });
        if (which.isEmpty()) {
            workspace
                    .progress()
                    .record(
                            lesson,
                            request.answer().fingerprint(),
                            done.stream().map(Checked::verdict).toList());
        }
        if (ending.kind() != Ending.Kind.FINISHED) {
            screen.bad("\n" + ending.message());
            return ending.kind() == Ending.Kind.FAULT ? KitCommand.FAULT : KitCommand.CHECKS_FAILED;
        }
        Checked last = done.get(done.size() - 1);
        if (last.verdict().passed()) {
            screen.good("Passed: "
                    + checks.stream().mapToInt(GradedCheck::points).sum() + " of " + lesson.points() + " points.");
            return KitCommand.DONE;
        }
        screen.report("\n" + last.verdict().report() + "\n\n" + last.picture()
                + CheckRunner.repeatCommand(lesson, which, request.seed()));
        return KitCommand.CHECKS_FAILED;
    }
}

package dev.statekit.workshop.learn;

import dev.statekit.specs.check.CheckRunner;
import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Pictures;
import dev.statekit.specs.check.Verdict;
import dev.statekit.specs.course.Course;
import dev.statekit.specs.course.Lesson;
import dev.statekit.specs.course.Sources;
import dev.statekit.workshop.BadInput;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.KitCommand;
import dev.statekit.workshop.answer.CompileError;
import dev.statekit.workshop.answer.CompiledAnswer;
import dev.statekit.workshop.answer.Mistake;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kit check}. */
@Command(name = "check", description = "Runs a lesson's checks.")
public final class CheckCommand extends KitCommand {
    @Parameters(arity = "0..1", paramLabel = "NN", description = "The lesson; by default the first unfinished one.")
    @Nullable
    String number;

    @Option(names = "--solution", description = "Checks the reference answer instead of yours.")
    boolean solution;

    @Option(names = "--mistake", paramLabel = "NAME", description = "Shows how a known mistake fails.")
    @Nullable
    String mistakeName;

    @Option(names = "--seed", paramLabel = "N", description = "Draws other scenarios. Default: ${DEFAULT-VALUE}.")
    long seed = CheckRunner.DEFAULT_SEED;

    @Override
    public Integer call() throws IOException {
        if (solution && mistakeName != null) {
            throw new BadInput("Give --solution or --mistake, not both.");
        }
        Optional<Lesson> lesson = number != null
                ? Optional.of(lesson(number))
                : Course.lessons().stream()
                        .filter(each -> !workspace().progress().isDone(each))
                        .findFirst();
        if (lesson.isEmpty()) {
            out().println("Every lesson is done.");
            return Kit.DONE;
        }
        try {
            return check(lesson.get());
        } catch (CompileError e) {
            out().println("\nThe answer does not compile:\n" + e.getMessage());
            return Kit.CHECKS_FAILED;
        }
    }

    private int check(Lesson lesson) throws CompileError, IOException {
        Mistake mistake = mistakeName == null ? null : Mistake.named(mistakeName, workspace(), lesson);
        boolean mine = !solution && mistake == null;
        if (!mine && !workspace().hasSolution(lesson)) {
            throw new BadInput("This copy of the course has no solution for lesson " + lesson.number() + ".");
        }
        Sources base = mine ? workspace().mine(lesson) : workspace().solution(lesson);
        out().println("Lesson " + lesson.number() + ": " + lesson.title() + (solution ? " (reference answer)" : ""));
        List<GradedCheck> checks = lesson.checks();
        if (mistake != null) {
            out().println("Mistake " + mistake.name() + ": " + mistake.what());
            checks = checks.stream()
                    .filter(check -> check.name().equals(mistake.check()))
                    .toList();
            if (checks.isEmpty()) {
                throw new BadInput("The mistake names " + mistake.check() + ", which is not a check of this lesson.");
            }
        }
        try (CompiledAnswer answer = CompiledAnswer.of(mistake == null ? base : mistake.applyTo(base))) {
            CheckRunner runner = new CheckRunner(lesson, seed, answer.loader());
            List<Verdict> verdicts = untilFirstFailure(runner, checks);
            if (mine) {
                workspace().progress().record(lesson, base.fingerprint(), verdicts);
            }
            Verdict last = verdicts.get(verdicts.size() - 1);
            if (last.passed()) {
                int points = checks.stream().mapToInt(GradedCheck::points).sum();
                out().println("Passed: " + points + " of " + lesson.points() + " points.");
                return Kit.DONE;
            }
            String which = mistake != null ? " --mistake " + mistake.name() : solution ? " --solution" : "";
            out().println("\n" + last.report() + "\n\n" + Pictures.line(workspace(), lesson, last)
                    + runner.repeatCommand(which));
            return Kit.CHECKS_FAILED;
        }
    }

    private List<Verdict> untilFirstFailure(CheckRunner runner, List<GradedCheck> checks) {
        List<Verdict> verdicts = new ArrayList<>();
        for (GradedCheck check : checks) {
            Verdict verdict = runner.run(check);
            verdicts.add(verdict);
            out().println(verdict.line());
            if (!verdict.passed()) {
                break;
            }
        }
        return verdicts;
    }
}

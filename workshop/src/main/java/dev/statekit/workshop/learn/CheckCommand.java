package dev.statekit.workshop.learn;

import dev.statekit.harness.local.SparkLog;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.check.CheckRunner;
import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Limits;
import dev.statekit.specs.check.Sources;
import dev.statekit.workshop.answer.Mistake;
import dev.statekit.workshop.worker.Checker;
import dev.statekit.workshop.worker.ChildChecker;
import dev.statekit.workshop.worker.Launcher;
import dev.statekit.workshop.worker.LocalChecker;
import dev.statekit.workshop.worker.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kit check}. */
@Command(name = "check", description = "Runs a lesson's checks.")
public final class CheckCommand extends LessonCommand {
    @Option(names = "--solution", description = "Checks the reference answer instead of yours.")
    boolean solution;

    @Option(names = "--mistake", paramLabel = "NAME", description = "Shows how a known mistake fails.")
    @Nullable
    String mistakeName;

    @Option(names = "--seed", paramLabel = "N", description = "Draws other scenarios. Default: ${DEFAULT-VALUE}.")
    long seed = CheckRunner.DEFAULT_SEED;

    @Override
    int run(Lesson lesson) {
        if (solution && mistakeName != null) {
            throw new BadInput("Give --solution or --mistake, not both.");
        }
        if (!solution && mistakeName == null) {
            // In a child, so that not even System.exit(0) passes for a verdict.
            try (ChildChecker child = new ChildChecker(Launcher.plain(workspace(), SparkLog.file()), out()::println)) {
                return attempt(lesson, "", workspace().mine(lesson), lesson.checks(), "", child);
            }
        }
        if (!workspace().hasSolution(lesson)) {
            throw new BadInput("This copy of the course has no solution for lesson " + lesson.number() + ".");
        }
        Sources reference = workspace().solution(lesson);
        Checker here = new LocalChecker(workspace());
        if (mistakeName == null) {
            return attempt(lesson, " (reference answer)", reference, lesson.checks(), " --solution", here);
        }
        Mistake mistake = Mistake.named(mistakeName, workspace(), lesson);
        List<GradedCheck> named = lesson.checks().stream()
                .filter(check -> check.name().equals(mistake.check()))
                .toList();
        if (named.isEmpty()) {
            throw new BadInput("The mistake names " + mistake.check() + ", which is not a check of this lesson.");
        }
        String about = "\nMistake " + mistake.name() + ": " + mistake.what();
        return attempt(lesson, about, mistake.applyTo(reference), named, " --mistake " + mistake.name(), here);
    }

    private int attempt(
            Lesson lesson, String about, Sources answer, List<GradedCheck> checks, String which, Checker checker) {
        Screen screen = new Screen(out());
        screen.title("Lesson " + lesson.number() + ": " + lesson.title() + about);
        Request request = Request.of(lesson, answer, checks, seed, Limits.DEFAULT, false);
        return new Attempt(workspace(), screen, request, which).run(checker);
    }
}

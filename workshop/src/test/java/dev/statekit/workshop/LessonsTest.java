package dev.statekit.workshop;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static dev.statekit.workshop.KitRun.kit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.CheckRunner;
import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Verdict;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.answer.CompiledAnswer;
import dev.statekit.workshop.answer.Mistake;
import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every lesson to the same standard. {@code -Dlessons=06,07} picks some. */
public class LessonsTest {

    public static Stream<Named<Lesson>> lessons() {
        String wanted = System.getProperty("lessons");
        return Course.lessons().stream()
                .filter(lesson -> wanted == null || wanted.contains(lesson.number()))
                .map(lesson -> Named.of(lesson.folder(), lesson));
    }

    static Stream<Arguments> mistakes() {
        return lessons()
                .flatMap(lesson -> Mistake.of(CHECKOUT, lesson.getPayload()).stream()
                        .map(mistake -> Arguments.of(lesson, Named.of(mistake.name(), mistake))));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aKnownMistakeIsRejectedByTheCheckThatItNames(Lesson lesson, Mistake mistake) {
        KitRun run = kit("check", lesson.number(), "--mistake", mistake.name());

        assertThat(run.out()).as(run.err()).contains("FAIL  " + mistake.check()).doesNotContain("is not started");
        assertThat(run.exitCode()).isEqualTo(KitCommand.CHECKS_FAILED);
        assertThat(run.out().lines()).as("one screen").hasSizeLessThanOrEqualTo(50);
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void anUntouchedStarterEarnsNothingAndNamesTheFileToEdit(Lesson lesson) throws Exception {
        try (CompiledAnswer starter = CompiledAnswer.of(CHECKOUT.starter(lesson))) {
            CheckRunner runner = new CheckRunner(lesson, CheckRunner.DEFAULT_SEED, starter.loader());
            for (GradedCheck check : lesson.checks()) {
                Verdict verdict = runner.run(check);

                assertThat(verdict.status())
                        .as("%s: %s", check.name(), verdict.report())
                        .isEqualTo(Verdict.Status.NOT_STARTED);
                assertThat(verdict.report())
                        .containsPattern("exercises/" + lesson.folder() + "/src/main/java/" + lesson.packagePath()
                                + "/\\w+\\.java:\\d+");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void aLessonIsWhole(Lesson lesson) throws IOException {
        String readme = Files.readString(CHECKOUT.exercise(lesson).resolve("README.md"));
        String hints = Files.readString(CHECKOUT.exercise(lesson).resolve("HINTS.md"));

        assertThat(readme)
                .startsWith("# " + lesson.number() + ": " + lesson.title() + "\n")
                .contains(lesson.minutes() + " minutes", "mvn test -pl exercises/" + lesson.folder());
        assertThat(hints.lines().filter(line -> line.startsWith("## ")))
                .containsExactly("## Hint 1", "## Hint 2", "## Hint 3");
        assertThat(CHECKOUT.solutionNotes(lesson).resolve("DISCUSSION.md")).isNotEmptyFile();
        assertThat(Mistake.of(CHECKOUT, lesson)).isNotEmpty();
        assertThat(lesson.checks()).extracting(GradedCheck::order).doesNotHaveDuplicates();
    }
}

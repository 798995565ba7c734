package dev.statekit.workshop.handout;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static dev.statekit.workshop.KitRun.kit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandoutCommandTest {
    @TempDir
    Path folder;

    @Test
    void aHandoutHoldsEveryModuleAndNoPassageOfAnAnswer() throws IOException {
        assertThat(kit("handout", folder.toString()).exitCode()).isEqualTo(KitCommand.DONE);

        Leaks.requireNone(folder, Course.lessons());
        for (String absent :
                List.of("solutions", "bench", ".git", ".statekit", "workshop/target", "docs/instructors.md")) {
            assertThat(folder.resolve(absent)).doesNotExist();
        }
        KitRun bench = kit(new Workspace(folder), "bench");
        assertThat(bench.err()).contains("has no benchmarks");
        assertThat(bench.exitCode()).isEqualTo(KitCommand.BAD_INPUT);
        assertThat(folder.resolve("kit")).isExecutable();
        assertThat(folder.resolve("kit.cmd")).isNotEmptyFile();
        for (Path parent : List.of(folder, folder.resolve("exercises"))) {
            assertThat(Pattern.compile("<module>(?!solutions|bench)(.+)</module>")
                            .matcher(Files.readString(parent.resolve("pom.xml")))
                            .results())
                    .isNotEmpty()
                    .allSatisfy(module -> assertThat(parent.resolve(module.group(1) + "/pom.xml"))
                            .exists());
        }
        for (Lesson lesson : Course.lessons()) {
            assertThat(new Workspace(folder).exercise(lesson).resolve("src/test"))
                    .isNotEmptyDirectory();
        }
    }

    @Test
    void theInstructorsOwnWorkStaysBehind() throws IOException {
        Workspace instructors = LearnersCopy.write(CHECKOUT, folder.resolve("instructor"), Course.lessons());
        Lesson lesson = Course.find("08").orElseThrow();
        kit(instructors, "solve", "08");
        String answer = String.join("\n", CHECKOUT.solution(lesson).files().values());
        Files.writeString(instructors.exercise(lesson).resolve("src/test/java/Mine.java"), answer);
        Files.writeString(instructors.exercise(lesson).resolve("notes.md"), answer);
        assertThat(Leaks.in(instructors.exercise(lesson), Course.lessons())).hasSizeGreaterThan(2);

        kit(instructors, "handout", folder.resolve("learner").toString());

        assertThat(new Workspace(folder.resolve("learner")).mine(lesson)).isEqualTo(CHECKOUT.starter(lesson));
        Leaks.requireNone(folder.resolve("learner"), Course.lessons());
    }

    @Test
    void throughAddsTheEarlierSolutionsAndNoMistakes() throws IOException {
        kit("handout", folder.toString(), "--through", "6");

        Workspace handout = new Workspace(folder);
        assertThat(Course.lessons().stream().filter(handout::hasSolution).map(Lesson::number))
                .containsExactly("01", "02", "03", "04", "05", "06");
        assertThat(folder.resolve("solutions/06-chain-ids").toFile().list()).containsExactly("DISCUSSION.md");
        assertThat(kit(handout, "solve", "06").exitCode()).isEqualTo(KitCommand.DONE);
        Leaks.requireNone(
                folder,
                Course.lessons().stream()
                        .filter(each -> !handout.hasSolution(each))
                        .toList());
    }

    @Test
    void aFolderThatIsNotEmptyIsLeftAlone() throws IOException {
        Path work = Files.writeString(folder.resolve(".hidden"), "mine");

        for (KitRun run : List.of(
                kit("handout", folder.toString()),
                kit("handout", folder.toString(), "--offline"),
                kit("handout", work.toString()))) {
            assertThat(run.exitCode()).isEqualTo(KitCommand.BAD_INPUT);
            assertThat(run.err()).contains("is not an empty folder");
        }
        assertThat(folder.toFile().list()).containsExactly(".hidden");
        assertThat(work).hasContent("mine");
    }
}

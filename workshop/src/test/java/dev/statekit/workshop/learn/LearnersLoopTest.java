package dev.statekit.workshop.learn;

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
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnersLoopTest {
    private static final Lesson LESSON = Course.find("06").orElseThrow();

    private Workspace course;
    private Path answer;

    @BeforeEach
    void copyCourse(@TempDir Path folder) throws IOException {
        course = KitRun.freshCourse(folder.resolve("my course"));
        answer = course.exercise(LESSON).resolve("src/main/java/dev/statekit/lessons/chainids/ChainIds.java");
    }

    @Test
    void aLessonIsRedUntilSolvedAndItsProgressLapsesOnAnEdit() throws IOException {
        KitRun untouched = kit(course, "check", "6");
        assertThat(untouched.exitCode()).isEqualTo(KitCommand.CHECKS_FAILED);
        assertThat(untouched.out()).contains("is not started", "ChainIds.java:");

        kit(course, "solve", "06");
        KitRun solved = kit(course, "check", "06");
        assertThat(solved.exitCode()).isZero();
        assertThat(solved.out()).contains("1,000 scenarios in memory", "200 scenarios on real Spark");
        assertThat(course.progress().isDone(LESSON)).isTrue();

        Files.writeString(answer, Files.readString(answer) + "// edited");
        assertThat(course.progress().points(LESSON)).isZero();
    }

    @Test
    void solveAndResetKeepEveryVersionOfTheLearnersWork() throws IOException {
        Files.writeString(answer, "first try");
        Files.writeString(answer.resolveSibling("Helper.java"), "my helper");
        kit(course, "solve", "06");
        assertThat(course.mine(LESSON)).isEqualTo(course.solution(LESSON));

        Files.writeString(answer, "second try");
        kit(course, "reset", "06");
        assertThat(course.mine(LESSON)).isEqualTo(course.starter(LESSON));

        try (Stream<Path> backups = Files.walk(course.store().resolve("backups"))) {
            assertThat(backups.filter(Files::isRegularFile).toList())
                    .map(Files::readString)
                    .contains("first try", "my helper", "second try");
        }
    }

    @Test
    void aCompileErrorIsShownWithItsLine() throws IOException {
        Files.writeString(answer, "\uFEFFpackage dev.statekit.lessons.chainids;\r\nclass ChainIds { int x = \"\"; }");

        KitRun run = kit(course, "check", "06");

        assertThat(run.exitCode()).isEqualTo(KitCommand.CHECKS_FAILED);
        assertThat(run.out()).contains("does not compile", "ChainIds.java:2: error: incompatible types");
    }

    @Test
    void aCopyWithoutSolutionsSaysSoAndLeavesTheWorkAlone() throws IOException {
        FileUtils.deleteDirectory(course.root().resolve("solutions").toFile());

        for (List<String> command :
                List.of(List.of("solve", "06"), List.of("check", "06", "--solution"), List.of("mistakes", "06"))) {
            KitRun run = kit(course, command.toArray(String[]::new));
            assertThat(run.exitCode()).isEqualTo(KitCommand.BAD_INPUT);
            assertThat(run.err()).contains("This copy of the course has no");
        }
        assertThat(course.mine(LESSON)).isEqualTo(course.starter(LESSON));
    }

    @Test
    void wrongUsageExitsTwoAndNamesTheChoices() {
        assertThat(kit("check", "99").err()).contains("There is no lesson 99", "06, 07, 08");
        assertThat(kit("check", "06", "--mistake", "nope").err()).contains("random-uuid");
        assertThat(kit("check", "06", "--mistake", "random-uuid", "--solution").exitCode())
                .isEqualTo(KitCommand.BAD_INPUT);
        assertThat(kit("nope").exitCode()).isEqualTo(KitCommand.BAD_INPUT);
        assertThat(kit().exitCode()).isEqualTo(KitCommand.BAD_INPUT);
    }

    @Test
    void aRandomIdFailsWithOneEventOnOneScreen() {
        List<String> lines =
                kit("check", "06", "--mistake", "random-uuid").out().lines().toList();

        assertThat(lines).hasSizeLessThanOrEqualTo(24).anyMatch(line -> line.startsWith("--> batch 0 again"));
        assertThat(lines)
                .filteredOn(line -> line.matches(".* at \\d\\d:\\d\\d:\\d\\d.*"))
                .hasSize(1);
    }

    @Test
    void aLostFieldIsExplained() {
        assertThat(kit("check", "06", "--mistake", "bean-loses-field").out())
                .contains("Chain.count has no public setter");
        assertThat(kit("check", "06", "--mistake", "record-as-state").out()).contains("it is a record");
    }
}

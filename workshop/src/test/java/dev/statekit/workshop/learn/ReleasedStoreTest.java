package dev.statekit.workshop.learn;

import static dev.statekit.workshop.KitRun.kit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.KitRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A {@code .statekit} that release ecf23d9 wrote: every check recorded as passed, two hints seen and one backup. */
class ReleasedStoreTest {
    private Workspace course;

    @BeforeEach
    void upgrade(@TempDir Path folder) throws IOException {
        course = KitRun.freshCourse(folder);
        PathUtils.copyDirectory(Path.of("src/test/resources/ecf23d9/store"), course.store());
    }

    @Test
    void everyPassedCheckStillCountsUntilItsSourceIsEdited() throws IOException {
        List<Path> files = FileUtils.listFiles(
                        course.store().resolve("progress").toFile(), null, false)
                .stream()
                .map(File::toPath)
                .toList();
        assertThat(files).hasSize(13);
        for (Path file : files) {
            Lesson lesson = Course.find(PathUtils.getBaseName(file)).orElseThrow();
            Path sources = course.exercise(lesson).resolve(Lesson.SOURCES);
            PathUtils.cleanDirectory(sources);
            Files.writeString(Files.createDirectory(sources.resolve("mine")).resolve("Work.java"), "// Café\r\n");
            Files.writeString(sources.resolve("Helper.java"), "// " + lesson.number() + "\n");
            List<String> passed = Files.readAllLines(file).stream().skip(1).toList();
            List<GradedCheck> known = lesson.checks().stream()
                    .filter(check -> passed.contains(check.name()))
                    .toList();

            assertThat(known).as(lesson.folder()).map(GradedCheck::name).containsExactlyInAnyOrderElementsOf(passed);
            assertThat(course.progress().points(lesson))
                    .isPositive()
                    .isEqualTo(known.stream().mapToInt(GradedCheck::points).sum());
            Files.writeString(sources.resolve("Helper.java"), "// Edited\n");
            assertThat(course.progress().points(lesson)).isZero();
        }
    }

    @Test
    void hintsGoOnFromTheLastOneSeen() {
        assertThat(kit(course, "hint", "06").out()).startsWith("Hint 3 of 3");
    }

    @Test
    void aNewBackupLeavesTheOldOneAsItWas() {
        Path backups = course.store().resolve("backups");
        Sources old = Sources.read(backups, "");
        assertThat(old.files()).containsValue("// My first try.\n");

        kit(course, "solve", "06");

        assertThat(Sources.read(backups, "").files())
                .containsAllEntriesOf(old.files())
                .hasSizeGreaterThan(old.files().size());
    }
}

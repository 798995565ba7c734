package dev.statekit.workshop.learn;

import static dev.statekit.workshop.KitRun.kit;
import static dev.statekit.workshop.Watcher.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.Watcher;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
    private static final Lesson LESSON = Course.find("06").orElseThrow();
    private static final String PLACE = "List<OrderRow> rows = new ArrayList<>();";

    @Test
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void itSurvivesWhateverIsSavedAndMovesOnWhenTheLessonPasses(@TempDir Path folder) throws Exception {
        Workspace course = KitRun.freshCourse(folder);
        String right = course.solution(LESSON).files().get(LESSON.packagePath() + "/ChainIds.java");
        try (Watcher watcher = new Watcher(course, LESSON)) {
            assertThat(watcher.await(WAITING))
                    .contains("Lesson 06 is not started")
                    .doesNotContain("\u001B");

            watcher.type("h");
            watcher.await("Hint 1 of 3");

            watcher.save(LESSON, "class ChainIds {");
            assertThat(watcher.await(WAITING)).contains("does not compile");

            watcher.save(LESSON, right.replace(PLACE, PLACE + "System.exit(0);"));
            assertThat(watcher.await(WAITING)).contains("System.exit");

            watcher.save(
                    LESSON, right.replace(PLACE, PLACE + "System.out.println(\"looping\"); while (rows.isEmpty()) {}"));
            watcher.await("looping");

            watcher.save(LESSON, right);
            assertThat(watcher.await("Lesson 07 is not started"))
                    .containsSubsequence(Attempt.NOW_ON_SPARK, "200 scenarios on real Spark", "Passed: 15 of 15");

            watcher.type("q");
            assertThat(watcher.process().waitFor()).isZero();
        }
        assertThat(kit(course, "list").out()).containsPattern("06 +done +15/15").containsPattern("07 +to do +0/14");
        Files.writeString(course.answerFile(LESSON), right + "\n");
        assertThat(kit(course, "list").out()).containsPattern("06 +started +0/15");
    }

    @Test
    void hintsComeOneAtATimeAndThenAllTogether(@TempDir Path folder) throws Exception {
        Workspace course = KitRun.freshCourse(folder);

        for (int number = 1; number <= 3; number++) {
            assertThat(kit(course, "hint", "06").out())
                    .startsWith("Hint " + number + " of 3")
                    .containsOnlyOnce(" of 3:");
        }
        assertThat(kit(course, "hint", "06").out()).contains("every hint", "Hint 1 of 3", "Hint 3 of 3");
    }
}

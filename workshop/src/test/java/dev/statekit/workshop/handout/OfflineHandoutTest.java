package dev.statekit.workshop.handout;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static dev.statekit.workshop.KitRun.kit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.answer.Mistake;
import dev.statekit.workshop.answer.Replacement;
import dev.statekit.workshop.command.KitCommand;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Making the handout needs the network. Using it happens in a network namespace that has only loopback. */
@Tag("soak")
@EnabledOnOs(OS.LINUX)
class OfflineHandoutTest {
    private static final List<String> NO_NETWORK =
            List.of("unshare", "--map-root-user", "--net", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh");
    private static final Lesson LESSON = Course.find("08").orElseThrow();

    @Test
    void aLearnerNeedsNoNetworkAndNoRepositoryOfTheirOwn(@TempDir Path folder) throws Exception {
        KitRun made = kit("handout", folder.resolve("stick").toString(), "--offline");
        assertThat(made.exitCode()).as(made.err()).isEqualTo(KitCommand.DONE);
        Workspace course = new Workspace(Files.move(folder.resolve("stick"), folder.resolve("my course")));
        assertThat(course.root().resolve(".mvn/repository/dev/statekit")).doesNotExist();
        Leaks.requireNone(course.root(), Course.lessons());
        Path home = Files.createDirectory(folder.resolve("home"));
        Laptop laptop = new Laptop(
                course.root(), Map.of("HOME", home.toString(), "JAVA_TOOL_OPTIONS", "-Duser.home=" + home), NO_NETWORK);
        String module = "exercises/" + LESSON.folder();

        assertThat(laptop.run(1, "mvn", "-B", "test", "-pl", module)).contains("Lesson 08 is not started");
        put(course, Mistake.named("sort-within-batch", CHECKOUT, LESSON).applyTo(CHECKOUT.solution(LESSON)));
        assertThat(laptop.run(1, "mvn", "-B", "test", "-pl", module)).contains("Broken rule", "A picture of it");
        assertThat(laptop.run(1, "./kit", "check", "08")).contains("Broken rule", "A picture of it");
        watchUntilSolved(laptop, course);
        assertThat(laptop.run(0, "./kit", "doctor")).contains("can run every lesson");
        assertThat(laptop.run(2, "./kit", "solve", "09")).contains("no solution");
        assertThat(laptop.run(0, "mvn", "-B", "clean", "verify")).contains("Tests run:");

        assertThat(home.resolve(".m2/repository")).doesNotExist();
    }

    private static void watchUntilSolved(Laptop laptop, Workspace course) throws Exception {
        Process watch = laptop.command("./kit", "watch", "08").start();
        CompletableFuture<Void> deadline = CompletableFuture.runAsync(
                () -> Laptop.end(watch), CompletableFuture.delayedExecutor(5, TimeUnit.MINUTES));
        try (BufferedReader screen = watch.inputReader(StandardCharsets.UTF_8)) {
            readUntil(screen, "Save to check again");
            put(course, CHECKOUT.solution(LESSON));
            readUntil(screen, "Passed: " + LESSON.points() + " of " + LESSON.points());
        } finally {
            deadline.cancel(false);
            Laptop.end(watch);
        }
    }

    private static void readUntil(BufferedReader screen, String words) throws IOException {
        StringBuilder seen = new StringBuilder();
        while (seen.indexOf(words) < 0) {
            String line = screen.readLine();
            assertThat(line).as("waiting for '%s' after%n%s", words, seen).isNotNull();
            seen.append(line).append('\n');
        }
    }

    private static void put(Workspace course, Sources answer) throws IOException {
        Replacement.put(course, LESSON, answer, "answer", new PrintWriter(Writer.nullWriter()));
    }
}

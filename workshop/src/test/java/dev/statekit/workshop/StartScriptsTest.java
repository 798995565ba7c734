package dev.statekit.workshop;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartScriptsTest {
    @TempDir
    Path folder;

    /** Each is what a stand-in for java does with --list-modules: as Java 8, as JDK 11, as a JRE and as JDK 26. */
    @ParameterizedTest
    @ValueSource(strings = {"exit 1", "echo jdk.compiler@11.0.30", "echo java.base@21.0.4", "echo jdk.compiler@26.0.1"})
    @DisabledOnOs(OS.WINDOWS)
    void aWrongJavaGetsAPlainMessage(String answer) throws Exception {
        Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
        assertThat(Files.writeString(java, "#!/bin/sh\n" + answer + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        ProcessBuilder command =
                new ProcessBuilder("sh", CHECKOUT.root().resolve("kit").toString(), "list");
        command.environment().put("JAVA_HOME", folder.toString());

        Process kit = command.start();

        assertThat(new String(kit.getErrorStream().readAllBytes(), StandardCharsets.UTF_8))
                .startsWith(
                        answer.contains("@26") ? "kit: Spark 4.2 cannot start on Java 26" : "kit: Statekit needs a JDK")
                .contains("17 to 25")
                .hasLineCount(1);
        assertThat(kit.waitFor()).isEqualTo(KitCommand.FAULT);
    }

    @Test
    void onWindowsTheKitIsBuiltAgainAfterAnEditOrAMove() throws IOException {
        Path root = folder.resolve("a course");
        Path sources = Files.createDirectories(root.resolve("test-support/harness/src/main"));
        Files.writeString(
                Files.createDirectories(root.resolve("workshop/target")).resolve("classpath.txt"), "a.jar");
        assertThat(WindowsStart.isFresh(root)).isFalse();

        WindowsStart.link(root);
        assertThat(WindowsStart.isFresh(root)).isTrue();
        Path moved = Files.move(root, folder.resolve("moved"));
        assertThat(WindowsStart.isFresh(moved)).isFalse();
        Files.move(moved, root);
        Files.setLastModifiedTime(sources, FileTime.from(Instant.now().plusSeconds(60)));
        assertThat(WindowsStart.isFresh(root)).isFalse();
    }
}

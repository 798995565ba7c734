package dev.statekit.workshop.handout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A learner's terminal in a course folder: real processes, with this environment, each behind the wrapper. */
record Laptop(Path course, Map<String, String> environment, List<String> wrapper) {

    ProcessBuilder command(String... words) {
        List<String> line = new ArrayList<>(wrapper);
        line.addAll(List.of(words));
        ProcessBuilder command = new ProcessBuilder(line).directory(course.toFile());
        command.environment().putAll(environment);
        return command.redirectErrorStream(true);
    }

    /** Requires the exit code, and returns what was printed. */
    String run(int exitCode, String... words) throws IOException, InterruptedException {
        Path log = Files.createTempFile(course.getParent(), "output", ".txt");
        Process process = command(words).redirectOutput(log.toFile()).start();
        try {
            boolean ended = process.waitFor(15, TimeUnit.MINUTES);
            String printed = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            assertThat(ended ? process.exitValue() : -1)
                    .as("%s%n%s", List.of(words), printed)
                    .isEqualTo(exitCode);
            return printed;
        } finally {
            end(process);
        }
    }

    static void end(Process process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}

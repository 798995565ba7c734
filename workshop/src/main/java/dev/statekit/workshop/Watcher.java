package dev.statekit.workshop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.command.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** A real {@code kit watch} in a process of its own, driven as a learner would. */
public final class Watcher implements AutoCloseable {
    /** How watch's last line starts whenever it has nothing left to do. */
    public static final String WAITING = "Save to check again";

    private final Workspace course;
    private final Process process;
    private final BufferedReader lines;

    public Watcher(Workspace course, Lesson lesson) throws IOException {
        this.course = course;
        process = ChildJvm.of(course, ChildJvm.quickStart(course), Kit.class, "watch", lesson.number())
                .redirectErrorStream(true)
                .start();
        lines = process.inputReader(UTF_8);
    }

    /** Writes another file and renames it, as many editors do. */
    public void save(Lesson lesson, String text) throws IOException {
        Path file = course.answerFile(lesson);
        Files.move(Files.writeString(file.resolveSibling("draft~"), text), file, StandardCopyOption.ATOMIC_MOVE);
    }

    public void type(String line) throws IOException {
        process.outputWriter(UTF_8).append(line).append('\n').flush();
    }

    /** Returns all that was printed up to and including the next line with any of these words. */
    public String await(String... words) throws IOException {
        StringBuilder seen = new StringBuilder();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            seen.append(line).append('\n');
            if (Stream.of(words).anyMatch(line::contains)) {
                return seen.toString();
            }
        }
        throw new IllegalStateException("kit watch ended after:\n" + seen);
    }

    public Process process() {
        return process;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}

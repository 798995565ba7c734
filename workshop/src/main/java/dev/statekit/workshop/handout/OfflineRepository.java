package dev.statekit.workshop.handout;

import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.command.Maven;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/**
 * Every artifact that a learner's Maven needs. It starts empty and is filled by really building and testing a copy that has
 * no solutions, since Surefire fetches its provider only when a test runs.
 */
final class OfflineRepository implements AutoCloseable {
    static final String CONFIG = ".mvn/maven.config";
    private static final String FOLDER = ".mvn/repository";

    /** The path is relative so that the handout can be moved. Maven 3.8 has no variable for the project's folder here. */
    private static final List<String> OPTIONS = List.of("--offline", "-Dmaven.repo.local=" + FOLDER);

    private final Path scratch;

    OfflineRepository() throws IOException {
        scratch = Files.createTempDirectory("statekit-handout");
    }

    /** A course's options for Maven, without those that an offline handout adds. */
    static List<String> onlineOptions(Workspace course) throws IOException {
        return Files.readAllLines(course.root().resolve(CONFIG)).stream()
                .filter(option -> !OPTIONS.contains(option))
                .toList();
    }

    void fill(Workspace course, PrintWriter progress) throws IOException, InterruptedException {
        LearnersCopy.write(course, scratch, List.of());
        progress.println("Step 1 of 2: downloading about 400 MB, and building the course.");
        // The profile brings the plugin that tells a learner of a JDK that is too old.
        maven(course, "clean", "verify", "-DskipTests", "-Pold-java", "-Denforcer.skip");
        progress.println("Step 2 of 2: running each lesson's tests.");
        String exercises = Course.lessons().stream()
                .map(lesson -> "exercises/" + lesson.folder())
                .collect(Collectors.joining(","));
        maven(course, "test", "-pl", exercises, "-Dmaven.test.failure.ignore");
    }

    void copyInto(Workspace handout) throws IOException {
        // Maven notes where each file came from, and refuses the file to a learner whose settings name another mirror.
        FileUtils.copyDirectory(
                scratch.resolve(FOLDER).toFile(),
                handout.root().resolve(FOLDER).toFile(),
                file -> !file.getName()
                        .matches("_remote\\.repositories|resolver-status\\.properties|.*\\.(lastUpdated|sha1)"));
        Files.write(handout.root().resolve(CONFIG), OPTIONS, StandardOpenOption.APPEND);
    }

    private void maven(Workspace course, String... arguments) throws IOException, InterruptedException {
        Path log = Files.createDirectories(course.store()).resolve("handout.log");
        ProcessBuilder command = Maven.in(scratch, arguments);
        command.command().add("-Dmaven.repo.local=" + FOLDER);
        if (command.redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException("Maven failed, so nothing was written. It needs the network here. See " + log);
        }
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(scratch.toFile());
    }
}

package dev.statekit.workshop.handout;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Writes the course with every exercise as its starter. It copies what it lists and nothing else, so that an answer left
 * lying about, in an exercise, a backup or a build folder, stays behind.
 */
public final class LearnersCopy {
    /** Of the kit's own tests only the Kafka module's are here. The others hold answers, right and wrong, or near ones. */
    private static final List<String> COURSE = List.of(
            ".gitattributes",
            ".gitignore",
            ".mvn/checks.args",
            ".mvn/grade.args",
            ".mvn/jvm.config",
            ".mvn/spark.args",
            "CHANGELOG.md",
            "LICENSE",
            "README.md",
            "docs",
            "exercises/pom.xml",
            "kit",
            "kit.cmd",
            "pom.xml",
            "test-support/kafka/src/test");

    private static final List<String> MODULES = List.of(
            "test-support/local",
            "test-support/harness",
            "test-support/delta",
            "test-support/kafka",
            "test-support/lesson-api",
            "test-support/specs",
            "jobs",
            "workshop");
    private static final List<String> EXERCISE = List.of("pom.xml", "README.md", "HINTS.md", "diagram.svg", ".starter");

    /** It names the known mistakes. */
    private static final Path INSTRUCTORS_GUIDE = Path.of("docs", "instructors.md");

    private final Workspace from;
    private final Workspace to;

    private LearnersCopy(Workspace from, Workspace to) {
        this.from = from;
        this.to = to;
    }

    /**
     * Writes into a folder that is empty or missing, and leaves it empty if that fails.
     *
     * @param solved the lessons whose reference answer and discussion go along; never their mistakes
     */
    public static Workspace write(Workspace course, Path folder, List<Lesson> solved) throws IOException {
        requireEmpty(folder);
        for (Lesson lesson : solved) {
            if (!course.hasSolution(lesson)) {
                throw new BadInput("This copy of the course has no solution for lesson " + lesson.number() + ".");
            }
        }
        Workspace copy = new Workspace(Files.createDirectories(folder));
        try {
            new LearnersCopy(course, copy).fill(solved);
        } catch (IOException | RuntimeException e) {
            PathUtils.cleanDirectory(folder);
            throw e;
        }
        return copy;
    }

    static void requireEmpty(Path folder) throws IOException {
        if (Files.exists(folder) && !(Files.isDirectory(folder) && PathUtils.isEmptyDirectory(folder))) {
            throw new BadInput(folder + " is not an empty folder. Name a new one; nothing was written.");
        }
    }

    private void fill(List<Lesson> solved) throws IOException {
        for (String part : COURSE) {
            copy(from.root().resolve(part));
        }
        for (String module : MODULES) {
            copy(from.root().resolve(module).resolve("pom.xml"));
            copy(from.root().resolve(module).resolve("src/main"));
        }
        Files.write(to.root().resolve(OfflineRepository.CONFIG), OfflineRepository.onlineOptions(from));
        // A course that came out of a zip has lost the flag.
        to.root().resolve("kit").toFile().setExecutable(true, false);
        for (Lesson lesson : Course.lessons()) {
            for (String part : EXERCISE) {
                copy(from.exercise(lesson).resolve(part));
            }
            copy(from.exercise(lesson)
                    .resolve("src/test/java/" + lesson.answerClass().replace('.', '/') + "Test.java"));
            put(from.starter(lesson), to.exercise(lesson));
        }
        for (Lesson lesson : solved) {
            put(from.solution(lesson), to.root().resolve("solutions"));
            copy(from.solutionNotes(lesson).resolve("DISCUSSION.md"));
        }
    }

    /** A file, or a folder's files, to the same place in the copy. Links could lead anywhere, and are left out. */
    private void copy(Path part) throws IOException {
        try (Stream<Path> all = Files.exists(part) ? Files.walk(part) : Stream.empty()) {
            for (Path file : all.filter(each -> Files.isRegularFile(each, LinkOption.NOFOLLOW_LINKS))
                    .toList()) {
                Path name = from.root().relativize(file);
                if (!name.equals(INSTRUCTORS_GUIDE)) {
                    Path target = to.root().resolve(name);
                    PathUtils.createParentDirectories(target);
                    Files.copy(file, target, StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
    }

    private static void put(Sources sources, Path module) throws IOException {
        for (Map.Entry<String, String> file : sources.files().entrySet()) {
            Path target = module.resolve(Lesson.SOURCES).resolve(file.getKey());
            PathUtils.createParentDirectories(target);
            Files.writeString(target, file.getValue());
        }
    }
}

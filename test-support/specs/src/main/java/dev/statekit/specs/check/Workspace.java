package dev.statekit.specs.check;

import java.nio.file.Files;
import java.nio.file.Path;

/** A checkout of the course, and where things are in it. */
public record Workspace(Path root) {

    /** The one that the kit script names, or else the working folder. */
    public static Workspace ofThisJvm() {
        return new Workspace(Path.of(System.getProperty("statekit.root", "")).toAbsolutePath());
    }

    public Path exercise(Lesson lesson) {
        return root.resolve("exercises").resolve(lesson.folder());
    }

    /** The folder with the lesson's discussion and known mistakes. */
    public Path solutionNotes(Lesson lesson) {
        return root.resolve("solutions").resolve(lesson.folder());
    }

    /** What the kit stores for the learner. Git ignores it. */
    public Path store() {
        return root.resolve(".statekit");
    }

    public Progress progress() {
        return new Progress(this);
    }

    public Sources mine(Lesson lesson) {
        return Sources.read(exercise(lesson).resolve(Lesson.SOURCES), "");
    }

    /** The file with the class that the checks ask for. */
    public Path answerFile(Lesson lesson) {
        return exercise(lesson)
                .resolve(Lesson.SOURCES)
                .resolve(lesson.answerClass().replace('.', '/') + ".java");
    }

    /** The untouched copy that {@code kit reset} restores. */
    public Sources starter(Lesson lesson) {
        return Sources.read(exercise(lesson).resolve(".starter"), lesson.packagePath() + "/");
    }

    /** A learner's copy has none. */
    public boolean hasSolution(Lesson lesson) {
        return Files.isDirectory(solutionSources(lesson));
    }

    public Sources solution(Lesson lesson) {
        return Sources.read(solutionSources(lesson), lesson.packagePath() + "/");
    }

    private Path solutionSources(Lesson lesson) {
        return root.resolve("solutions").resolve(Lesson.SOURCES).resolve(lesson.packagePath());
    }
}

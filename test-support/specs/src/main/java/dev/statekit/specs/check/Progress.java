package dev.statekit.specs.check;

import dev.statekit.local.WholeFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Which checks a learner's present source has passed. A lesson's file holds the source's fingerprint on its first line
 * and one passed check on each line after it, so an edit makes it lapse.
 */
public record Progress(Workspace workspace) {

    /** Adds to what the same source passed before, since an IDE may run one check at a time. */
    public void record(Lesson lesson, String fingerprint, List<Verdict> verdicts) {
        Set<String> passed = passed(lesson, fingerprint);
        for (Verdict verdict : verdicts) {
            passed.remove(verdict.check().name());
            if (verdict.passed()) {
                passed.add(verdict.check().name());
            }
        }
        try {
            Files.createDirectories(file(lesson).getParent());
            WholeFile.write(
                    file(lesson),
                    fingerprint + passed.stream().map(name -> "\n" + name).collect(Collectors.joining()) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int points(Lesson lesson) {
        Set<String> passed = passed(lesson, workspace.mine(lesson).fingerprint());
        return lesson.checks().stream()
                .filter(check -> passed.contains(check.name()))
                .mapToInt(GradedCheck::points)
                .sum();
    }

    public boolean isDone(Lesson lesson) {
        return points(lesson) == lesson.points();
    }

    private Set<String> passed(Lesson lesson, String fingerprint) {
        try {
            List<String> lines = Files.exists(file(lesson)) ? Files.readAllLines(file(lesson)) : List.of();
            return new TreeSet<>(lines.indexOf(fingerprint) == 0 ? lines.subList(1, lines.size()) : List.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path file(Lesson lesson) {
        return workspace.store().resolve("progress").resolve(lesson.folder() + ".txt");
    }
}

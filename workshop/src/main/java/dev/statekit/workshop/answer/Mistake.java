package dev.statekit.workshop.answer;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * A known wrong answer: what it changes in the reference answer, and the check that must catch it. {@code
 * docs/lessons.md} gives the file format.
 */
public record Mistake(String name, String check, String what, List<Edit> edits) {
    /** Replaces the one place that reads like {@code old}, white space aside. */
    public record Edit(String old, String replacement) {}

    public static List<Mistake> of(Workspace workspace, Lesson lesson) {
        Path folder = workspace.solutionNotes(lesson).resolve("mistakes");
        if (!Files.isDirectory(folder)) {
            throw new BadInput("This copy of the course has no known mistakes for lesson " + lesson.number() + ".");
        }
        return FileUtils.listFiles(folder.toFile(), new String[] {"diff"}, false).stream()
                .map(File::toPath)
                .sorted()
                .map(file -> parse(PathUtils.getBaseName(file), Uncheck.get(() -> Files.readString(file))))
                .toList();
    }

    public static Mistake named(String name, Workspace workspace, Lesson lesson) {
        List<Mistake> all = of(workspace, lesson);
        return all.stream()
                .filter(mistake -> mistake.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInput("Lesson " + lesson.number() + " has no mistake named " + name
                        + ". It has " + all.stream().map(Mistake::name).collect(Collectors.joining(", ")) + "."));
    }

    static Mistake parse(String name, String text) {
        List<String> parts = Arrays.asList(text.split("(?m)^@@.*$", -1));
        List<Edit> edits = parts.stream()
                .skip(1)
                .map(hunk -> new Edit(side(hunk, "+"), side(hunk, "-")))
                .toList();
        return new Mistake(name, header(name, parts.get(0), "Check: "), header(name, parts.get(0), "What: "), edits);
    }

    private static String header(String name, String text, String label) {
        return text.lines()
                .filter(line -> line.startsWith(label))
                .map(line -> line.substring(label.length()).strip())
                .findFirst()
                .orElseThrow(() -> new BadInput("The mistake " + name + " has no line that starts with " + label));
    }

    private static String side(String hunk, String otherSide) {
        return hunk.lines()
                .filter(line -> !line.isEmpty() && !line.startsWith(otherSide))
                .map(line -> line.substring(1))
                .collect(Collectors.joining("\n"));
    }

    public Sources applyTo(Sources solution) {
        SortedMap<String, String> files = new TreeMap<>(solution.files());
        for (Edit edit : edits) {
            // Blind to white space, so that formatting the solution does not break its mistakes.
            Pattern old = Pattern.compile(edit.old
                    .replaceAll("\\s", "")
                    .chars()
                    .mapToObj(c -> Pattern.quote(Character.toString(c)))
                    .collect(Collectors.joining("\\s*")));
            int places = 0;
            for (var file : files.entrySet()) {
                String text = file.getValue();
                for (MatchResult match : old.matcher(text).results().toList()) {
                    file.setValue(
                            text.substring(0, match.start()) + edit.replacement.strip() + text.substring(match.end()));
                    places++;
                }
            }
            if (places != 1) {
                throw new BadInput("The mistake " + name + " must match one place in the solution, but this matches "
                        + places + ":\n" + edit.old);
            }
        }
        return new Sources(files);
    }
}

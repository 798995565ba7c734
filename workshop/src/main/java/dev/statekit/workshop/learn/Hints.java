package dev.statekit.workshop.learn;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gives a lesson's hints one at a time. Each hint seen leaves an empty file, so there is nothing to parse or spoil. */
final class Hints {
    private Hints() {}

    /** After the last hint, gives them all again. */
    static String next(Workspace workspace, Lesson lesson) throws IOException {
        String[] parts =
                Files.readString(workspace.exercise(lesson).resolve("HINTS.md")).split("(?m)^## Hint \\d+\\s*", -1);
        Path seen = Files.createDirectories(workspace.store().resolve("hints").resolve(lesson.folder()));
        StringBuilder all = new StringBuilder("You have seen every hint for lesson " + lesson.number() + ".");
        for (int number = 1; number < parts.length; number++) {
            String hint = "Hint " + number + " of " + (parts.length - 1) + ":\n" + parts[number].strip();
            Path mark = seen.resolve(Integer.toString(number));
            if (Files.notExists(mark)) {
                Files.write(mark, new byte[0]);
                return hint;
            }
            all.append("\n\n").append(hint);
        }
        return all.toString();
    }
}

package dev.statekit.workshop.answer;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.local.WholeFile;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Puts other sources in the place of a learner's, which it copies to a new backup folder first. */
public final class Replacement {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z-'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Replacement() {}

    /** {@code what} names the new sources to the user. */
    public static void put(Workspace workspace, Lesson lesson, Sources sources, String what, PrintWriter out)
            throws IOException {
        if (sources.files().isEmpty()) {
            throw new BadInput("This copy of the course has no " + what + " for lesson " + lesson.number() + ".");
        }
        Path folder = workspace.exercise(lesson).resolve(Lesson.SOURCES);
        Sources mine = workspace.mine(lesson);
        if (mine.equals(sources)) {
            out.println("Lesson " + lesson.number() + " already holds the " + what + ".");
            return;
        }
        if (Files.isDirectory(folder)) {
            Path backups =
                    Files.createDirectories(workspace.store().resolve("backups").resolve(lesson.folder()));
            Path backup = Files.createTempDirectory(backups, STAMP.format(Instant.now()));
            FileUtils.copyDirectory(folder.toFile(), backup.toFile());
            out.println("Your work is saved in " + workspace.root().relativize(backup));
        }
        for (Map.Entry<String, String> file : sources.files().entrySet()) {
            Path target = folder.resolve(file.getKey());
            Files.createDirectories(target.getParent());
            WholeFile.write(target, file.getValue());
        }
        // A class of the learner's own could refer to code that is now gone.
        for (String name : mine.files().keySet()) {
            if (!sources.files().containsKey(name)) {
                Files.delete(folder.resolve(name));
            }
        }
        out.println("The " + what + " is now in " + workspace.root().relativize(folder.resolve(lesson.packagePath())));
    }
}

package dev.statekit.specs.check;

import dev.statekit.delta.RaceFailure;
import dev.statekit.delta.RacePicture;
import dev.statekit.harness.internals.picture.Page;
import dev.statekit.harness.internals.picture.TracePicture;
import dev.statekit.harness.report.Violation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The picture of a failed check, for the failures that have one. */
public final class Pictures {
    private Pictures() {}

    /** An SVG element that is safe to put into any page. */
    public static Optional<String> svg(Throwable failure) {
        if (failure instanceof Violation violation) {
            return Optional.of(TracePicture.of(violation));
        }
        // By name, since most lessons run without Delta's classes.
        return failure.getClass().getName().equals("dev.statekit.delta.RaceFailure")
                ? Optional.of(RacePicture.of((RaceFailure) failure))
                : Optional.empty();
    }

    /**
     * Writes the page of a failed check over the lesson's last one, so that a browser's reload shows it, and returns a
     * line that links it. Empty if there is no picture, or if it cannot be written: that must not hide the report.
     */
    public static String line(Workspace workspace, Lesson lesson, Verdict verdict) {
        Optional<String> svg = Optional.ofNullable(verdict.failure()).flatMap(Pictures::svg);
        if (svg.isEmpty()) {
            return "";
        }
        String title = "Lesson " + lesson.number() + ": " + verdict.check().name();
        try {
            Path page = Files.createDirectories(workspace.store().resolve("failures"))
                    .resolve(lesson.folder() + ".html");
            Files.write(page, Page.html(title, svg.get(), verdict.report()).getBytes(StandardCharsets.UTF_8));
            return "A picture of it: " + page.toAbsolutePath().normalize().toUri() + "\n";
        } catch (IOException e) {
            return "";
        }
    }
}

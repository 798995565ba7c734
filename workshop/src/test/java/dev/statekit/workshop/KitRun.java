package dev.statekit.workshop;

import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** One call of {@code kit} in this JVM, and what it printed. */
public record KitRun(int exitCode, String out, String err) {
    /** This checkout. Tests only read it, and never its exercises' sources, which a learner may have changed. */
    public static final Workspace CHECKOUT = new Workspace(Path.of(System.getProperty("statekit.root", "..")));

    public static KitRun kit(String... arguments) {
        return kit(CHECKOUT, arguments);
    }

    public static KitRun kit(Workspace workspace, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Kit.commandLine(workspace)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
        return new KitRun(exitCode, out.toString(), err.toString());
    }

    /** A copy of the lessons and solutions with every exercise untouched, for tests that write. */
    public static Workspace freshCourse(Path folder) throws IOException {
        for (String part : List.of("exercises", "solutions", ".mvn")) {
            FileUtils.copyDirectory(
                    CHECKOUT.root().resolve(part).toFile(),
                    folder.resolve(part).toFile(),
                    file -> !Set.of("target", "main").contains(file.getName())
                            || file.toPath().endsWith("solutions/src/main"));
        }
        Workspace workspace = new Workspace(folder);
        Course.lessons().forEach(lesson -> kit(workspace, "reset", lesson.number()));
        return workspace;
    }
}

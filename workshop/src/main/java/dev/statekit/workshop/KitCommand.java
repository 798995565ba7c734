package dev.statekit.workshop;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.course.Course;
import dev.statekit.specs.course.Lesson;
import dev.statekit.specs.course.Workspace;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The base of every command. {@link #call()} returns one of {@link Kit}'s exit codes. */
public abstract class KitCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    protected KitCommand() {}

    protected final Workspace workspace() {
        return ((Kit) spec().root().userObject()).workspace();
    }

    /** For results. */
    protected final PrintWriter out() {
        return spec().commandLine().getOut();
    }

    /** For progress and errors. */
    protected final PrintWriter err() {
        return spec().commandLine().getErr();
    }

    protected static Lesson lesson(String name) {
        return Course.find(name)
                .orElseThrow(() -> new BadInput("There is no lesson " + name + ". The lessons are "
                        + Course.lessons().stream().map(Lesson::number).collect(Collectors.joining(", ")) + "."));
    }

    private CommandSpec spec() {
        return Objects.requireNonNull(spec);
    }
}

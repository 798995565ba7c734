package dev.statekit.workshop.command;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The base of every command. {@link #call()} returns one of the exit codes below. */
public abstract class KitCommand implements Callable<Integer> {
    public static final int DONE = 0;
    public static final int CHECKS_FAILED = 1;
    public static final int BAD_INPUT = 2;
    public static final int FAULT = 3;

    private @Nullable Surroundings given;

    /** The course that a command works on, and where it prints. */
    public record Surroundings(Workspace workspace, PrintWriter out, PrintWriter err) {}

    protected KitCommand() {}

    /** Comes before {@link #call()}. */
    public final void give(Surroundings surroundings) {
        given = surroundings;
    }

    protected final Workspace workspace() {
        return Objects.requireNonNull(given).workspace();
    }

    /** For results. */
    protected final PrintWriter out() {
        return Objects.requireNonNull(given).out();
    }

    /** For progress and errors. */
    protected final PrintWriter err() {
        return Objects.requireNonNull(given).err();
    }

    protected static Lesson lesson(String name) {
        return Course.find(name)
                .orElseThrow(() -> new BadInput("There is no lesson " + name + ". The lessons are "
                        + Course.lessons().stream().map(Lesson::number).collect(Collectors.joining(", ")) + "."));
    }
}

package dev.statekit.workshop.learn;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** Answers {@code kit list} and {@code kit hint NN} before the argument parser starts, which takes longer than they do. */
public final class LookUps {
    private LookUps() {}

    /** False if the parser must take over: for any other command, and to word any error. */
    public static boolean answer(Workspace workspace, List<String> arguments, PrintWriter out) {

        Optional<Lesson> lesson = arguments.size() == 2 && arguments.get(0).equals("hint")
                ? Course.find(arguments.get(1))
                : Optional.empty();
        try {
            if (arguments.equals(List.of("list"))) {
                ListCommand.print(workspace, new Screen(out));
                return true;
            }
            if (lesson.isPresent()) {
                out.println(Hints.next(workspace, lesson.get()));
            }
            return lesson.isPresent();
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }
}

package dev.statekit.workshop.learn;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.command.KitCommand;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** A command on the lesson that the user names, or else on the first unfinished one. */
abstract class LessonCommand extends KitCommand {
    static final String ALL_DONE = "Every lesson is done.";

    @Parameters(arity = "0..1", paramLabel = "NN", description = "The lesson; by default the first unfinished one.")
    @Nullable
    String number;

    abstract int run(Lesson lesson) throws Exception;

    @Override
    public final Integer call() throws Exception {
        Optional<Lesson> lesson = number != null
                ? Optional.of(lesson(number))
                : Course.next(workspace().progress(), "");
        if (lesson.isEmpty()) {
            out().println(ALL_DONE);
            return DONE;
        }
        return run(lesson.get());
    }
}

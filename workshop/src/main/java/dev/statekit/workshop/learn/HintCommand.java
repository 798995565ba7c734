package dev.statekit.workshop.learn;

import dev.statekit.specs.check.Lesson;
import java.io.IOException;
import picocli.CommandLine.Command;

/** {@code kit hint}. */
@Command(name = "hint", description = "Gives a lesson's next hint.")
public final class HintCommand extends LessonCommand {
    @Override
    int run(Lesson lesson) throws IOException {
        out().println(Hints.next(workspace(), lesson));
        return DONE;
    }
}

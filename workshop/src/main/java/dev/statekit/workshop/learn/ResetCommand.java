package dev.statekit.workshop.learn;

import dev.statekit.specs.check.Lesson;
import dev.statekit.workshop.answer.Replacement;
import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code kit reset}. */
@Command(name = "reset", description = "Puts the starter back, after a backup of your work.")
public final class ResetCommand extends KitCommand {
    @Parameters(paramLabel = "NN", description = "The lesson's number.")
    String number = "";

    @Override
    public Integer call() throws IOException {
        Lesson lesson = lesson(number);
        Replacement.put(workspace(), lesson, workspace().starter(lesson), "starter", out());
        return DONE;
    }
}

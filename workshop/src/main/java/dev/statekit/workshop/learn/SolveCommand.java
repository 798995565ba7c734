package dev.statekit.workshop.learn;

import dev.statekit.specs.check.Lesson;
import dev.statekit.workshop.answer.Replacement;
import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code kit solve}. */
@Command(name = "solve", description = "Puts the reference answer in place, after a backup of your work.")
public final class SolveCommand extends KitCommand {
    @Parameters(paramLabel = "NN", description = "The lesson's number.")
    String number = "";

    @Override
    public Integer call() throws IOException {
        Lesson lesson = lesson(number);
        Replacement.put(workspace(), lesson, workspace().solution(lesson), "solution", out());
        out().println("Why it works: solutions/" + lesson.folder() + "/DISCUSSION.md");
        return DONE;
    }
}

package dev.statekit.workshop.learn;

import dev.statekit.specs.check.Lesson;
import dev.statekit.workshop.answer.Mistake;
import dev.statekit.workshop.command.KitCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code kit mistakes}. */
@Command(name = "mistakes", description = "Names a lesson's known mistakes, for check --mistake.")
public final class MistakesCommand extends KitCommand {
    @Parameters(paramLabel = "NN", description = "The lesson's number.")
    String number = "";

    @Override
    public Integer call() {
        Lesson lesson = lesson(number);
        Mistake.of(workspace(), lesson).forEach(mistake -> out().println(mistake.name()));
        return DONE;
    }
}

package dev.statekit.workshop.handout;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.command.KitCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kit handout}. */
@Command(name = "handout", description = "Writes the learners' copy: starters, and no solutions, mistakes or history.")
public final class HandoutCommand extends KitCommand {
    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    Path folder = Path.of("");

    @Option(names = "--through", paramLabel = "NN", description = "Adds the solutions up to this lesson.")
    @Nullable
    String through;

    @Option(names = "--offline", description = "Adds every Maven artifact, so that learners need no network.")
    boolean offline;

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Lesson> lessons = Course.lessons();
        List<Lesson> solved = through == null ? List.of() : lessons.subList(0, lessons.indexOf(lesson(through)) + 1);
        if (offline) {
            writeOffline(solved);
        } else {
            LearnersCopy.write(workspace(), folder, solved);
        }
        String solutions = solved.isEmpty()
                ? "no solutions"
                : "the solutions up to lesson " + solved.get(solved.size() - 1).number();
        out().println("Wrote " + folder + ": " + lessons.size() + " lessons, " + solutions
                + (offline ? ", and all that Maven needs." : "."));
        return DONE;
    }

    /** The slow part comes first and elsewhere, so that a failure or a Ctrl-C in it leaves the folder untouched. */
    private void writeOffline(List<Lesson> solved) throws IOException, InterruptedException {
        LearnersCopy.requireEmpty(folder);
        try (OfflineRepository repository = new OfflineRepository()) {
            repository.fill(workspace(), err());
            Workspace handout = LearnersCopy.write(workspace(), folder, solved);
            try {
                repository.copyInto(handout);
            } catch (IOException e) {
                PathUtils.cleanDirectory(folder);
                throw new BadInput(
                        "The handout does not fit into " + folder + ", which is empty again: " + e.getMessage(), e);
            }
        }
    }
}

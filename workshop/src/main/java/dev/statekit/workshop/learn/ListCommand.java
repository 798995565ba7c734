package dev.statekit.workshop.learn;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.command.KitCommand;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;

/** {@code kit list}. */
@Command(name = "list", description = "Lists the lessons, with your progress and points.")
public final class ListCommand extends KitCommand {
    @Override
    public Integer call() {
        print(workspace(), new Screen(out()));
        return DONE;
    }

    static void print(Workspace workspace, Screen screen) {
        int total = 0;
        int most = 0;
        for (Lesson lesson : Course.lessons()) {
            int points = workspace.progress().points(lesson);
            int possible = lesson.points();
            String state = points == possible
                    ? "done"
                    : workspace.mine(lesson).isLike(workspace.starter(lesson)) ? "to do" : "started";
            String line = lesson.number() + "  " + StringUtils.rightPad(state, 8)
                    + StringUtils.leftPad(points + "/" + possible, 5)
                    + StringUtils.leftPad(lesson.minutes() + " min", 9) + "  " + lesson.title();
            if (points == possible) {
                screen.good(line);
            } else {
                screen.plain(line);
            }
            total += points;
            most += possible;
        }
        screen.title(total + " of " + most + " points.");
    }
}

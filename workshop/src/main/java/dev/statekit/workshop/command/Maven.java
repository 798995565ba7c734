package dev.statekit.workshop.command;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.SystemUtils;

/** Commands that start the Maven on the PATH. */
public final class Maven {
    private Maven() {}

    public static ProcessBuilder in(Path project, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(SystemUtils.IS_OS_WINDOWS ? "mvn.cmd" : "mvn", "-B");
        command.command().addAll(List.of(arguments));
        return command.directory(project.toFile());
    }
}

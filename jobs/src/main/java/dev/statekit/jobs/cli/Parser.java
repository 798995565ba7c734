package dev.statekit.jobs.cli;

import java.time.Duration;
import picocli.CommandLine;

/** How {@code kit} and the jobs' jar read their arguments. */
public final class Parser {
    private Parser() {}

    public static CommandLine of(Object command) {
        return new CommandLine(command)
                // Otherwise a value that starts with @, such as a column name, would be read as a file of arguments.
                .setExpandAtFiles(false)
                .registerConverter(Duration.class, new Spans());
    }
}

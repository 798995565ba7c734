package dev.statekit.jobs;

import dev.statekit.jobs.cli.BadInput;
import java.time.Duration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.streaming.Trigger;
import picocli.CommandLine.Option;

/** The options of every job that streams events into chains. */
public class StreamOptions {
    @Option(names = "--table", required = true, paramLabel = "DIR", description = "The Delta table to write.")
    String table = "";

    @Option(
            names = "--checkpoint",
            required = true,
            paramLabel = "DIR",
            description = "Where the job keeps its place and its state.")
    String checkpoint = "";

    @Option(names = "--gap", paramLabel = "SPAN", description = "A longer pause starts a new chain. Default: 30m.")
    Duration gap = Duration.ofMinutes(30);

    @Option(
            names = "--lateness",
            paramLabel = "SPAN",
            description = "How long an event waits for earlier ones. Default: 10m.")
    Duration lateness = Duration.ofMinutes(10);

    @Option(names = "--every", paramLabel = "SPAN", description = "The least time between batches. Default: 1s.")
    Duration every = Duration.ofSeconds(1);

    @Option(names = "--once", description = "Catches up with the input, then ends.")
    boolean once;

    @Option(names = "--append", description = "Lets a new checkpoint add to a table that has rows. For new input only.")
    boolean append;

    public final String checkpoint() {
        return checkpoint;
    }

    public final Duration lateness() {
        return lateness;
    }

    public final boolean once() {
        return once;
    }

    /** Refuses what is wrong on its face, before anything starts. */
    public void validate() {
        if (table.isBlank() || checkpoint.isBlank()) {
            throw new BadInput("--table and --checkpoint must each name a folder.");
        }
        requireApart(table, checkpoint);
    }

    static void requireApart(String one, String other) {
        if (new Path(one).equals(new Path(other))) {
            throw new BadInput(one + " is named twice. Each table and the checkpoint need a folder of their own.");
        }
    }

    final Trigger trigger() {
        return once ? Trigger.AvailableNow() : Trigger.ProcessingTime(every.toMillis());
    }
}

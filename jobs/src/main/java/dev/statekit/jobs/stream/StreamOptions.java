package dev.statekit.jobs.stream;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.launch.Commits;
import java.time.Duration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.streaming.Trigger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every job that streams events into chains. */
public final class StreamOptions {
    @Option(names = "--table", paramLabel = "DIR", description = "The Delta table to write.")
    String table = "";

    @Option(names = "--checkpoint", paramLabel = "DIR", description = "Where the job keeps its place and its state.")
    String checkpoint = "";

    @Option(
            names = "--rejects",
            paramLabel = "DIR",
            description = "The Delta table of bad and late records. Default: TABLE-rejects.")
    @Nullable
    String rejects;

    @Option(names = "--gap", paramLabel = "SPAN", description = "A longer pause starts a new chain. Default: 30m.")
    Duration gap = Duration.ofMinutes(30);

    @Option(
            names = "--lateness",
            paramLabel = "SPAN",
            description = "How long an event waits for earlier ones. Default: 10m.")
    Duration lateness = Duration.ofMinutes(10);

    @Option(
            names = "--ahead",
            paramLabel = "SPAN",
            description = "How far into the future an event may be dated. Default: a tenth of the lateness.")
    @Nullable
    Duration ahead;

    @Option(names = "--every", paramLabel = "SPAN", description = "The least time between batches. Default: 1s.")
    Duration every = Duration.ofSeconds(1);

    @Option(names = "--once", description = "Catches up with the input, then ends.")
    boolean once;

    @Option(names = "--append", description = "Lets a new checkpoint add to a table that has rows. For new input only.")
    boolean append;

    @Option(
            names = "--accept-loss",
            description = "Goes on without records or rejects that are gone, and records which.")
    boolean acceptLoss;

    public String table() {
        return table;
    }

    public String rejects() {
        return rejects == null ? new Path(table) + "-rejects" : rejects;
    }

    public String checkpoint() {
        return checkpoint;
    }

    public Duration gap() {
        return gap;
    }

    public Duration lateness() {
        return lateness;
    }

    public Duration ahead() {
        return ahead == null ? lateness.dividedBy(10) : ahead;
    }

    public boolean once() {
        return once;
    }

    /** Refuses what is wrong on its face, before anything starts. */
    public void validate(SparkConf conf) {
        if (table.isBlank() || checkpoint.isBlank() || rejects().isBlank()) {
            throw new BadInput("--table and --checkpoint must each name a folder, and so must --rejects if given.");
        }
        Commits.requireExclusive(conf, table);
        Commits.requireExclusive(conf, rejects());
    }

    public Trigger trigger() {
        return once ? Trigger.AvailableNow() : Trigger.ProcessingTime(every.toMillis());
    }
}

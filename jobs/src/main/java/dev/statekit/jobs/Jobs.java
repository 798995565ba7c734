package dev.statekit.jobs;

import dev.statekit.jobs.chains.ChainIdsJob;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.cli.Parser;
import dev.statekit.jobs.launch.Job;
import dev.statekit.jobs.launch.Launcher;
import dev.statekit.jobs.pipeline.PipelineJob;
import dev.statekit.jobs.sequence.SequenceJob;
import dev.statekit.jobs.wordcount.WordCountJob;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.apache.spark.SparkConf;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The main class of the jar that {@code kit jar} writes. The jar lists its answers as services. */
@Command(
        name = "statekit-jobs",
        description = "Statekit's jobs, for spark-submit.",
        subcommands = {ChainIdsJob.class, SequenceJob.class, PipelineJob.class, WordCountJob.class})
public final class Jobs implements Launcher {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Jobs() {}

    public static void main(String[] arguments) {
        int exitCode = Parser.of(new Jobs())
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setExecutionExceptionHandler((error, command, parsed) -> {
                    if (!(error instanceof BadInput)) {
                        throw error;
                    }
                    command.getErr().println(error.getMessage());
                    return CommandLine.ExitCode.USAGE;
                })
                .execute(arguments);
        // YARN takes any call of exit for a failure.
        if (exitCode != CommandLine.ExitCode.OK) {
            System.exit(exitCode);
        }
    }

    @Override
    public void launch(Job job) throws Exception {
        job.run(new SparkConf());
    }
}

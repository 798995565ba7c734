package dev.statekit.jobs;

import static org.apache.spark.sql.functions.col;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.cli.Parser;
import dev.statekit.jobs.launch.Job;
import dev.statekit.jobs.launch.Launcher;
import dev.statekit.jobs.launch.Sessions;
import dev.statekit.jobs.pipeline.PipelineJob;
import dev.statekit.jobs.stream.StopSignal;
import dev.statekit.jobs.stream.StreamOptions;
import dev.statekit.jobs.stream.Terms;
import dev.statekit.jobs.stream.Watch;
import dev.statekit.jobs.wordcount.WordCountJob;
import dev.statekit.local.Settings;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The main class of the jar that {@code kit jar} writes. The jar lists its answers as services. */
@Command(name = "statekit-jobs", description = "Statekit's jobs, for spark-submit.", subcommands = {PipelineJob.class, WordCountJob.class})
public final class Jobs implements Launcher {
    private final PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Jobs() {}

    public static void main(String[] arguments) {
        int exitCode = Parser.of(new Jobs())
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

    /** Adds Delta, and state in RocksDB, where it takes no heap. What the user has set stays. */
    public static SparkConf withDefaults(SparkConf conf) {
        Settings.ROCKS_DB.forEach(conf::setIfMissing);
        return conf.setIfMissing("spark.sql.extensions", Settings.DELTA_EXTENSION)
                .setIfMissing(Settings.CATALOG_KEY, Settings.DELTA_CATALOG);
    }

    @Command(name = "chain-ids", description = "Streams a Delta table of events into a Delta table of ordered chains.")
    void chainIds(
            @Mixin StreamOptions job,
            @Option(
                            names = "--input",
                            required = true,
                            paramLabel = "DIR",
                            description = "A Delta table with the columns key, id, type and at.")
                    String input)
            throws Exception {
        job.validate(new SparkConf());
        try (SparkSession spark = session();
                StopSignal stop = new StopSignal()) {
            Dataset<Event> events = spark.readStream()
                    .format("delta")
                    // Files are in no order of time, so a backlog that is cut into batches would make events late.
                    .option("maxFilesPerTrigger", Integer.MAX_VALUE)
                    .load(input)
                    .select("key", "id", "type", "at")
                    .as(Encoders.bean(Event.class));
            new Watch(Terms.settle(spark, job, "a Delta table"), stop, out)
                    .run(() -> answer(ChainStep.class)
                            .chain(events, job.gap(), job.lateness())
                            .writeStream()
                            .format("delta")
                            .option("checkpointLocation", job.checkpoint())
                            .trigger(job.trigger())
                            .start(job.table()));
        }
    }

    @Command(name = "sequence", description = "Appends rows to a Delta table with the next numbers, tno.")
    void sequence(
            @Option(names = "--input", required = true, paramLabel = "DIR", description = "The rows.") String input,
            @Option(
                            names = "--format",
                            defaultValue = "parquet",
                            paramLabel = "NAME",
                            description = "parquet, orc or delta. Default: parquet.")
                    String format,
            @Option(names = "--table", required = true, paramLabel = "DIR", description = "The Delta table.")
                    String table,
            @Option(
                            names = "--batch",
                            required = true,
                            paramLabel = "NAME",
                            description = "A batch of one name is stored once.")
                    String batch,
            @Option(names = "--order-by", split = ",", paramLabel = "COL", description = "What the numbers follow.")
                    @Nullable
                    List<String> orderBy)
            throws IOException {
        if (!List.of("parquet", "orc", "delta").contains(format)) {
            throw new BadInput(
                    "--format " + format + " is not parquet, orc or delta. For CSV and JSON, use `kit run sequence`.");
        }
        Column[] order = Stream.ofNullable(orderBy)
                .flatMap(List::stream)
                .map(name -> col(name))
                .toArray(Column[]::new);
        try (SparkSession spark = session()) {
            Dataset<Row> rows = spark.read().format(format).load(input);
            long stored = answer(Sequencer.class)
                    .append(rows, batch, Sequence.at(table).orderedBy(order))
                    .count();
            out.printf(Locale.ROOT, "Batch %s has %,d rows in %s.%n", batch, stored, table);
        }
    }

    private static SparkSession session() {
        return Sessions.withDelta(new SparkConf());
    }

    private static <T> T answer(Class<T> type) {
        return ServiceLoader.load(type).findFirst().orElseThrow();
    }
}

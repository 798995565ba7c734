package dev.statekit.jobs.chains;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.launch.Job;
import dev.statekit.jobs.launch.Sessions;
import dev.statekit.jobs.stream.StopSignal;
import dev.statekit.jobs.stream.StreamOptions;
import dev.statekit.jobs.stream.Terms;
import dev.statekit.jobs.stream.Watch;
import dev.statekit.jobs.table.Input;
import dev.statekit.jobs.table.OutputFile;
import dev.statekit.jobs.table.Staging;
import dev.statekit.jobs.table.Table;
import dev.statekit.jobs.table.TimeColumn;
import dev.statekit.specs.chains.ChainStep;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Lesson 08's answer over a whole log, or over a table as it grows. */
@Command(
        name = "chain-ids",
        description = {
            "Gives each event its chain and position, with lesson 08's answer.",
            "A whole log needs --key, --time, --gap and --out. A Delta table of key, id, type and at is followed with"
                    + " --table and --checkpoint."
        })
public final class ChainIdsJob extends Job {
    @Option(
            names = "--input",
            required = true,
            paramLabel = "PATH",
            description = "CSV, JSON Lines, Parquet, ORC or Delta: a file or a folder.")
    String input = "";

    @Option(names = "--key", paramLabel = "COL", description = "The column that chains belong to.")
    String key = "";

    @Option(names = "--time", paramLabel = "COL", description = "The column with each event's time.")
    String time = "";

    @Option(names = "--time-format", paramLabel = "PATTERN", description = "For times such as 31/01/2024: d/M/yyyy.")
    @Nullable
    String timeFormat;

    @Option(names = "--out", paramLabel = "FILE", description = "The CSV file to write.")
    Path output = Path.of("");

    @Mixin
    StreamOptions stream = new StreamOptions();

    @Override
    public List<Class<?>> answers() {
        return List.of(ChainStep.class);
    }

    @Override
    public void run(SparkConf conf) throws Exception {
        if (!given("--out") && (given("--table") || given("--checkpoint"))) {
            requireOnly("--table", List.of("--checkpoint"), name -> !name.matches("--(key|time|time-format)"));
            follow(conf);
        } else {
            requireOnly(
                    "--out",
                    List.of("--key", "--time", "--gap"),
                    name -> name.matches("--(input|key|time|time-format|gap|out|mine|master)"));
            chainWholeLog(conf);
        }
    }

    private void requireOnly(String form, List<String> needed, Predicate<String> fits) {
        for (String option : given()) {
            if (!fits.test(option)) {
                throw new BadInput(option + " does not go with " + form + ". See --help for the two forms.");
            }
        }
        if (!given(form) || !given().containsAll(needed)) {
            throw new BadInput("chain-ids needs " + String.join(", ", needed) + " and " + form + ".");
        }
    }

    private void chainWholeLog(SparkConf conf) throws Exception {
        try (Staging staging = new Staging();
                Input source = new Input(input, null, conf, /* writesDelta= */ false)) {
            source.requireOutside(output);
            Table table = source.table(List.of(key, time));
            OutputFile file = OutputFile.check(output, table, List.of("chain_id", "position"));
            ChainedLog log = new ChainedLog(staging);
            log.read(table, table.field(key), new TimeColumn(table.field(time), timeFormat));
            if (staging.size() > 0) {
                err().printf(Locale.ROOT, "Read %,d rows. Handing them to Spark.%n", staging.size());
                log.chain(source.spark(), answer(ChainStep.class), stream.gap(), err());
            }
            file.write(log::cellsOf);
            out().println("Wrote " + output + ": " + log.summary() + ".");
        }
    }

    private void follow(SparkConf conf) throws Exception {
        stream.validate(conf);
        try (StopSignal stop = new StopSignal();
                SparkSession spark = Sessions.withDelta(conf)) {
            ChainedTable chains = new ChainedTable(spark, input, stream);
            new Watch(Terms.settle(spark, stream, "a Delta table"), stop, out())
                    .run(() -> chains.start(answer(ChainStep.class)));
            out().printf(Locale.ROOT, "Rows that wait in the checkpoint for a later event: %,d.%n", chains.waiting());
        }
    }
}

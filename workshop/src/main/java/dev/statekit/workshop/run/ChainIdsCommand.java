package dev.statekit.workshop.run;

import dev.statekit.jobs.table.OutputFile;
import dev.statekit.jobs.table.Table;
import dev.statekit.jobs.table.TimeColumn;
import dev.statekit.specs.chains.ChainStep;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kit run chain-ids}. */
@Command(name = "chain-ids", description = "Adds chain_id and position to an event log, with lesson 08's answer.")
final class ChainIdsCommand extends JobCommand {
    @Option(names = "--input", required = true, paramLabel = "FILE", description = "A CSV or JSON Lines file.")
    Path input = Path.of("");

    @Option(names = "--key", required = true, paramLabel = "COL", description = "The column that chains belong to.")
    String key = "";

    @Option(names = "--time", required = true, paramLabel = "COL", description = "The column with each event's time.")
    String time = "";

    @Option(names = "--time-format", paramLabel = "PATTERN", description = "For times such as 31/01/2024: d/M/yyyy.")
    @Nullable
    String timeFormat;

    @Option(
            names = "--gap",
            required = true,
            paramLabel = "SPAN",
            description = "A longer pause starts a new chain: 30m, 24h.")
    Duration gap = Duration.ZERO;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The CSV file to write.")
    Path output = Path.of("");

    @Override
    List<String> lessons() {
        return List.of("08");
    }

    @Override
    void run(Answers answers) throws Exception {
        Table table = Table.open(input, List.of(key, time));
        OutputFile file = OutputFile.check(output, table, List.of("chain_id", "position"));
        EventLog log = EventLog.read(table, key, TimeColumn.of(table, time, timeFormat));
        ChainedLog chained = new ChainedLog(log);
        if (log.size() > 0) {
            err().printf(Locale.ROOT, "Read %,d rows. Starting Spark.%n", log.size());
            try (SparkSession spark =
                    SparkSession.builder().config(answers.sparkConf()).create()) {
                chained.stream(
                        spark,
                        answers.of("08", ChainStep.class),
                        gap,
                        done -> err().printf(Locale.ROOT, "Chained %,d of %,d rows.%n", done, log.size()));
            }
        }
        file.write(row -> chained.cells(Math.toIntExact(row.index())));
        out().printf(
                        Locale.ROOT,
                        "Wrote %s: %,d rows, %,d keys, %,d chains, longest chain %,d.%n",
                        output,
                        log.size(),
                        log.keys(),
                        chained.chains(),
                        chained.longest());
    }
}

package dev.statekit.workshop.run;

import dev.statekit.delta.LocalDelta;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.table.OutputFile;
import dev.statekit.jobs.table.Table;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kit run sequence}. */
@Command(
        name = "sequence",
        description = "Appends rows to a Delta table with the next numbers, with lesson 11's answer.")
final class SequenceCommand extends JobCommand {
    private static final long LARGEST_START = 9_000_000_000_000_000_000L;

    @Option(names = "--input", required = true, paramLabel = "FILE", description = "A CSV or JSON Lines file.")
    Path input = Path.of("");

    @Option(
            names = "--table",
            required = true,
            paramLabel = "DIR",
            description = "The Delta table. The first run creates it.")
    Path folder = Path.of("");

    @Option(
            names = "--batch",
            required = true,
            paramLabel = "NAME",
            description = "Names these rows, so that a repeat stores nothing.")
    String batch = "";

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "The CSV file to write, with tno added.")
    Path output = Path.of("");

    @Option(
            names = "--start",
            paramLabel = "N",
            description = "A new table's numbers begin at N + 1. Default: ${DEFAULT-VALUE}.")
    long start;

    @Option(
            names = "--order-by",
            split = ",",
            paramLabel = "COL",
            description = "Numbers follow these columns. Default: the file's order.")
    List<String> orderBy = new ArrayList<>();

    @Option(
            names = "--time-format",
            paramLabel = "PATTERN",
            description = "For --order-by on times such as 31/01/2024: d/M/yyyy.")
    @Nullable
    String timeFormat;

    @Option(names = "--as-text", description = "Orders by text, even where cells look like numbers or times.")
    boolean asText;

    @Override
    List<String> lessons() {
        return List.of("11");
    }

    @Override
    void run(Answers answers) throws Exception {
        if (batch.isBlank()) {
            throw new BadInput("--batch needs a name, such as the file's date.");
        }
        if (start < 0 || start > LARGEST_START) {
            throw new BadInput("--start must be from 0 to " + LARGEST_START + ".");
        }
        Table table = Table.open(input, orderBy);
        OutputFile file = OutputFile.check(output, table, List.of(Sequence.NUMBER));
        SequenceTable target = SequenceTable.check(folder, table);
        List<SortKey> keys = orderBy.stream()
                .map(name -> asText ? SortKey.text(table, name) : SortKey.of(table, name, timeFormat))
                .toList();

        long[] numbers;
        try (StagedRows staged = StagedRows.of(table)) {
            err().printf(Locale.ROOT, "Read %,d rows. Starting Spark.%n", staged.size());
            try (SparkSession spark =
                    SparkSession.builder().config(conf(answers)).create()) {
                List<String> names = target.columnNames(spark);
                Sequence sequence = new Sequence(
                        target.path(),
                        start,
                        keys.stream()
                                .flatMap(key -> key.columns(names).stream())
                                .toList());
                Dataset<Row> stored =
                        append(answers.of("11", Sequencer.class), staged.rows(spark, names), target, sequence);
                numbers = staged.numbersIn(stored, names)
                        .orElseThrow(() -> new BadInput("The answer did not return this file's rows for batch " + batch
                                + ". `kit check 11` shows why."));
            }
        }
        file.write(row -> List.of(Long.toString(numbers[Math.toIntExact(row.index())])));
        LongSummaryStatistics range = Arrays.stream(numbers).summaryStatistics();
        out().printf(
                        Locale.ROOT,
                        "Wrote %s: %,d rows of batch %s%s.%n",
                        output,
                        numbers.length,
                        batch,
                        numbers.length == 0 ? "" : ", numbered " + range.getMin() + " to " + range.getMax());
    }

    private Dataset<Row> append(Sequencer sequencer, Dataset<Row> rows, SequenceTable target, Sequence sequence) {
        try {
            if (!rows.isEmpty()) {
                target.claim();
            }
            return sequencer.append(rows, batch, sequence);
        } catch (IllegalArgumentException e) {
            throw new BadInput(e.getMessage() + ". Nothing was stored.", e);
        } catch (Exception e) {
            if (e instanceof AnalysisException missing
                    && String.valueOf(missing.getCondition()).startsWith("UNRESOLVED_COLUMN")) {
                throw new BadInput(
                        "The table " + folder + " was not made by this answer to lesson 11: "
                                + missing.getSimpleMessage().lines().findFirst().orElse(""),
                        e);
            }
            throw e;
        }
    }

    private static SparkConf conf(Answers answers) throws Exception {
        // Without column mapping, Delta refuses a name with a space, a comma or a bracket.
        return LocalDelta.enable(answers.sparkConf())
                .set("spark.databricks.delta.properties.defaults.columnMapping.mode", "name");
    }
}

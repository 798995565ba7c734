package dev.statekit.jobs.sequence;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.struct;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.launch.Job;
import dev.statekit.jobs.table.Input;
import dev.statekit.jobs.table.OutputFile;
import dev.statekit.jobs.table.Placed;
import dev.statekit.jobs.table.Staging;
import dev.statekit.jobs.table.Table;
import dev.statekit.jobs.table.TypedRows;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Lesson 11's answer over one batch of rows. */
@Command(
        name = "sequence",
        description = "Appends rows to a Delta table with the next numbers, tno, with lesson 11's answer.")
public final class SequenceJob extends Job {
    private static final long LARGEST_START = 9_000_000_000_000_000_000L;

    @Option(
            names = "--input",
            required = true,
            paramLabel = "PATH",
            description = "CSV, JSON Lines, Parquet, ORC or Delta: a file or a folder.")
    String input = "";

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "parquet, orc or delta, for an input that is not local. Default: parquet.")
    @Nullable
    String format;

    @Option(
            names = "--table",
            required = true,
            paramLabel = "DIR",
            description = "The Delta table. The first run creates it.")
    String folder = "";

    @Option(
            names = "--batch",
            required = true,
            paramLabel = "NAME",
            description = "Names these rows, so that a repeat stores nothing.")
    String batch = "";

    @Option(names = "--out", paramLabel = "FILE", description = "A CSV file to write, with tno added.")
    @Nullable
    Path output;

    @Option(names = "--start", paramLabel = "N", description = "A new table's numbers begin at N + 1. Default: 0.")
    long start;

    @Mixin
    Order order = new Order();

    @Override
    public List<Class<?>> answers() {
        return List.of(Sequencer.class);
    }

    @Override
    public void run(SparkConf conf) throws IOException {
        validate();
        SequenceTable target = new SequenceTable(folder, conf);
        // Without column mapping, Delta refuses a name with a space, a comma or a bracket.
        conf.set("spark.databricks.delta.properties.defaults.columnMapping.mode", "name");
        try (Staging staging = new Staging();
                Input source = new Input(input, format, conf, /* writesDelta= */ true)) {
            if (output != null) {
                source.requireOutside(output, target.local().stream().toArray(Path[]::new));
            }
            Table table = source.table(order.columns);
            List<String> names = SequenceTable.namesOf(table);
            OutputFile file = output == null ? null : OutputFile.check(output, table, List.of(Sequence.NUMBER));
            TypedRows typed = source.typed().orElse(null);
            List<Order.Key> keys = order.keys(table, typed);
            if (typed == null) {
                Footer footer = new Footer();
                staging.fill(table, row -> footer.see(row).cells());
                footer.refuse();
                err().printf(Locale.ROOT, "Read %,d rows. Handing them to Spark.%n", staging.size());
            }
            List<String> kept = target.columnsFor(source.spark(), table.name(), names, typed);
            Placed placed = typed == null ? staging.rows(source.spark()) : typed.placed();
            Column[] cells = IntStream.range(0, names.size())
                    .mapToObj(at -> (typed == null
                                    ? col("cells").getItem(at)
                                    : col("cells").getField(table.columns().get(at)))
                            .as(kept.get(at), SequenceTable.INPUT_COLUMN))
                    .toArray(Column[]::new);
            // Staged rows are in order as they are.
            Dataset<Row> rows = typed != null && keys.isEmpty() ? placed.inOrder(placed.rows()) : placed.rows();
            Column[] stored = kept.stream().map(SequenceJob::column).toArray(Column[]::new);
            List<Column> orderBy = keys.stream()
                    .flatMap(key -> key.columns().apply(stored[key.position()]).stream())
                    .toList();
            Dataset<Row> numbered =
                    append(target, rows.select(cells), placed.rows().isEmpty(), orderBy);
            if (file == null) {
                out().printf(Locale.ROOT, "Batch %s has %,d rows in %s.%n", batch, numbered.count(), folder);
            } else {
                write(
                        file,
                        placed,
                        placed.rows().select(col("place"), struct(cells).as("cells")),
                        numbered.select(col(Sequence.NUMBER), struct(stored).as("cells")));
            }
        }
    }

    private void validate() {
        if (batch.isBlank()) {
            throw new BadInput("--batch needs a name, such as the file's date.");
        }
        if (start < 0 || start > LARGEST_START) {
            throw new BadInput("--start must be from 0 to " + LARGEST_START + ".");
        }
        if (format != null && !List.of("parquet", "orc", "delta").contains(format)) {
            throw new BadInput("--format " + format + " is not parquet, orc or delta. CSV and JSON need no --format.");
        }
        order.validate();
    }

    private Dataset<Row> append(SequenceTable target, Dataset<Row> rows, boolean empty, List<Column> orderBy)
            throws IOException {
        long before = target.version(rows.sparkSession());
        Dataset<Row> numbered = target.append(answer(Sequencer.class), rows, empty, batch, start, orderBy);
        if (!empty && target.version(rows.sparkSession()) == before) {
            err().println("Batch " + batch + " was stored before, and keeps its numbers whatever the options say.");
        } else if (given("--start") && before >= 0) {
            err().println("The table is not new, so its numbers go on from its last and not from --start.");
        }
        return numbered;
    }

    /** Finds each row's number by its cells. Equal rows get theirs in rising order. */
    private void write(OutputFile file, Placed placed, Dataset<Row> places, Dataset<Row> numbers) {
        Iterator<Row> pairs = placed.inOrder(places.unionByName(numbers, true)
                        .groupBy("cells")
                        .agg(expr("arrays_zip(sort_array(collect_list(place)), sort_array(collect_list(tno)))")
                                .as("pairs"))
                        .selectExpr("inline(pairs) AS (place, tno)"))
                .toLocalIterator();
        LongSummaryStatistics range = new LongSummaryStatistics();
        file.write(row -> {
            // A stored row with no place sorts first.
            Row pair = pairs.next();
            if (pair.anyNull()) {
                throw new BadInput("The answer did not return this file's rows for batch " + batch
                        + ". `kit check 11` shows why.");
            }
            range.accept(pair.getLong(1));
            return List.of(Long.toString(pair.getLong(1)));
        });
        out().printf(
                        Locale.ROOT,
                        "Wrote %s: %,d rows of batch %s%s.%n",
                        output,
                        range.getCount(),
                        batch,
                        range.getCount() == 0 ? "" : ", numbered " + range.getMin() + " to " + range.getMax());
    }

    private static Column column(String name) {
        return col("`" + name.replace("`", "``") + "`");
    }
}

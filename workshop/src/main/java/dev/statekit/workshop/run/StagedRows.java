package dev.statekit.workshop.run;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.sort_array;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.statekit.jobs.table.Table;
import dev.statekit.specs.sequence.Sequence;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A table's rows in a temporary file that Spark can split, so that they need not fit in memory. */
final class StagedRows implements AutoCloseable {
    private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator("\n");

    private final Path file;
    private int size;

    private StagedRows() throws IOException {
        file = Files.createTempFile("statekit-rows", ".json");
        file.toFile().deleteOnExit(); // Ctrl-C runs no finally block.
    }

    /** Reads every row, so whatever is wrong with the input shows before anything is stored. */
    static StagedRows of(Table table) throws IOException {
        StagedRows staged = new StagedRows();
        try (JsonGenerator json = JSON.createGenerator(Files.newOutputStream(staged.file))) {
            Footer footer = new Footer();
            table.forEachRow(row -> {
                footer.see(row);
                staged.add(json, row.cells());
            });
            footer.refuseIn(table);
        } catch (IOException | RuntimeException e) {
            staged.close();
            throw e;
        }
        return staged;
    }

    static Column column(String name) {
        return col("`" + name.replace("`", "``") + "`");
    }

    int size() {
        return size;
    }

    /** The rows as text columns with these names. The partitions keep the file's order. */
    Dataset<Row> rows(SparkSession spark, List<String> names) {
        return read(spark)
                .select(IntStream.range(0, names.size())
                        .mapToObj(i -> col("cells").getItem(i).as(names.get(i), SequenceTable.INPUT_COLUMN))
                        .toArray(Column[]::new));
    }

    /**
     * Each row's number, found by its cells; equal rows get theirs in rising order. It is empty unless the stored rows
     * are exactly these.
     */
    Optional<long[]> numbersIn(Dataset<Row> stored, List<String> names) {
        Column cells = array(names.stream().map(StagedRows::column).toArray(Column[]::new));
        Iterator<Row> groups = read(stored.sparkSession())
                .unionByName(stored.select(cells.as("cells"), col(Sequence.NUMBER)), true)
                .groupBy("cells")
                .agg(sort_array(collect_list("row")), sort_array(collect_list(Sequence.NUMBER)))
                .drop("cells")
                .toLocalIterator();
        long[] numbers = new long[size];
        while (groups.hasNext()) {
            Row group = groups.next();
            List<Integer> rows = group.getList(0);
            List<Long> theirs = group.getList(1);
            if (rows.size() != theirs.size()) {
                return Optional.empty();
            }
            Iterator<Long> next = theirs.iterator();
            rows.forEach(row -> numbers[row] = next.next());
        }
        return Optional.of(numbers);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }

    private Dataset<Row> read(SparkSession spark) {
        return spark.read()
                .schema("row INT, cells ARRAY<STRING>")
                .option("mode", "FAILFAST")
                .json(file.toString());
    }

    private void add(JsonGenerator json, List<String> cells) {
        try {
            json.writeStartObject();
            json.writeNumberField("row", size);
            json.writeFieldName("cells");
            json.writeArray(cells.toArray(String[]::new), 0, cells.size());
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        size = Math.incrementExact(size);
    }
}

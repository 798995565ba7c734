package dev.statekit.jobs.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.statekit.jobs.launch.Locations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

/** A temporary folder, through which rows go to Spark so that they need not fit in memory. */
public final class Staging implements AutoCloseable {
    public static final String SCHEMA = "place LONG, cells ARRAY<STRING>";

    private static final int ROWS_A_SLICE = 100_000;
    private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator("\n");

    private final Path folder = Files.createTempDirectory("statekit-rows");

    /** Ctrl-C runs no finally block. */
    private final Thread cleaner = new Thread(() -> FileUtils.deleteQuietly(folder.toFile()));

    private long size;

    public Staging() throws IOException {
        Runtime.getRuntime().addShutdownHook(cleaner);
    }

    /** Reads every row, so whatever is wrong with the input shows before anything is stored. */
    public void fill(Table table, Function<Row, List<String>> cellsOf) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(Files.newOutputStream(file()))) {
            table.forEachRow(row -> {
                String[] cells = cellsOf.apply(row).toArray(String[]::new);
                try {
                    json.writeStartObject();
                    json.writeNumberField("place", size++);
                    json.writeFieldName("cells");
                    json.writeArray(cells, 0, cells.length);
                    json.writeEndObject();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }

    public long size() {
        return size;
    }

    /** The rows as JSON Lines of {@link #SCHEMA}. */
    public Path file() {
        return folder.resolve("rows.json");
    }

    /** The {@code place} is the row's index. The partitions keep that order. */
    public Placed rows(SparkSession spark) {
        return new Placed(
                spark.read().schema(SCHEMA).option("mode", "FAILFAST").json(Locations.literal(Locations.url(file()))),
                Math.toIntExact(1 + size / ROWS_A_SLICE));
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(folder.toFile());
        Runtime.getRuntime().removeShutdownHook(cleaner);
    }
}

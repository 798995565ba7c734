package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.launch.Guard;
import dev.statekit.jobs.launch.Locations;
import dev.statekit.jobs.launch.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** What {@code --input} names, and the Spark that works on it. Text is checked before Spark starts. */
public final class Input implements AutoCloseable {
    private final String name;
    private final SparkConf conf;
    private final boolean writesDelta;
    private final @Nullable Path local;

    /** Spark's name for the format, or null for text. */
    private final @Nullable String format;

    private @Nullable SparkSession spark;
    private @Nullable TypedRows typed;

    /** A local input shows its format. Any other is in the format stated, or else Parquet. */
    public Input(String name, @Nullable String stated, SparkConf conf, boolean writesDelta) {
        if (name.isBlank()) {
            throw new BadInput("--input must name a file or a folder.");
        }
        this.name = name;
        this.conf = conf;
        this.writesDelta = writesDelta;
        local = Locations.local(conf, name)
                .filter(path -> Files.exists(path) || !name.matches(".*[*?{].*"))
                .orElse(null);
        format = local == null ? Objects.requireNonNullElse(stated, "parquet") : formatOf(local);
        if (stated != null && !stated.equals(format)) {
            throw new BadInput(name + " is " + Objects.requireNonNullElse(format, "not " + stated)
                    + ". Leave out --format " + stated + ".");
        }
    }

    /** Checks {@code --out} against this input and the run's other paths. */
    public void requireOutside(Path output, Path... own) throws IOException {
        Guard.requireOutside("--out", output, own);
        if (local != null) {
            Guard.requireOutside("--out", output, local);
            if (format == null) {
                // A part may be a link to a file elsewhere.
                Guard.requireOutside("--out", output, Parts.of(local).toArray(Path[]::new));
            }
        }
    }

    public Table table(List<String> needed) {
        return typed().map(rows -> new Table(name, List.of(rows)))
                .orElseGet(() -> Table.open(Objects.requireNonNull(local), needed));
    }

    /** The rows with their types, unless the input is text. */
    public Optional<TypedRows> typed() {
        if (typed == null && format != null) {
            String path = local == null ? name : Locations.url(local);
            boolean literal = local != null && !format.equals("delta");
            Dataset<org.apache.spark.sql.Row> rows =
                    TypedRows.load(spark(), name, format, literal ? Locations.literal(path) : path);
            if (literal) {
                requireAllRead(Objects.requireNonNull(local), rows.inputFiles().length);
            }
            typed = TypedRows.of(name, rows);
        }
        return Optional.ofNullable(typed);
    }

    public SparkSession spark() {
        if (spark == null) {
            spark = writesDelta || "delta".equals(format) ? Sessions.withDelta(conf) : Sessions.open(conf);
        }
        return spark;
    }

    @Override
    public void close() {
        if (spark != null) {
            spark.stop();
        }
    }

    private static @Nullable String formatOf(Path path) {
        if (Files.isDirectory(path.resolve("_delta_log"))) {
            return "delta";
        }
        String kind = Parts.of(path).stream()
                .findFirst()
                .flatMap(first -> new TextFile(first).kind())
                .orElse("");
        return switch (kind) {
            case FileKinds.PARQUET -> "parquet";
            case FileKinds.ORC -> "orc";
            default -> null;
        };
    }

    /** Spark passes over some files without a word. A stream's folder has a list of those that count. */
    private void requireAllRead(Path path, int read) {
        int files = Parts.of(path).size();
        if (read < files && !Files.exists(path.resolve("_spark_metadata"))) {
            throw new BadInput("Spark reads only " + read + " of the " + files + " files of " + name
                    + ". Put the parts in one folder, or in folders named COLUMN=VALUE.");
        }
    }
}

package dev.statekit.jobs.sequence;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.launch.Commits;
import dev.statekit.jobs.launch.Guard;
import dev.statekit.jobs.launch.Locations;
import dev.statekit.jobs.stream.Folder;
import dev.statekit.jobs.table.Table;
import dev.statekit.jobs.table.TypedRows;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The folder of {@code --table}, and whether an input's rows belong in it. */
final class SequenceTable {
    private static final String FROM_INPUT = "statekit.input";

    /** Tells an input's column from one that the answer added, even if both start with an underscore. */
    static final Metadata INPUT_COLUMN =
            new MetadataBuilder().putBoolean(FROM_INPUT, true).build();

    private final String name;
    private final Optional<Path> local;
    private final String path;
    private final org.apache.hadoop.fs.Path log;

    /** Refuses what can be seen without Spark. Changes nothing. */
    SequenceTable(String name, SparkConf conf) throws IOException {
        if (name.isBlank()) {
            throw new BadInput("--table must name a folder.");
        }
        Commits.requireExclusive(conf, name);
        this.name = name;
        local = Locations.local(conf, name)
                .map(folder -> folder.toAbsolutePath().normalize());
        path = local.map(Locations::url).orElse(name);
        log = new org.apache.hadoop.fs.Path(path, "_delta_log");
        // A rival may make the table at any moment, so only what lies above it is judged.
        Optional<Path> above = local.filter(Files::notExists).map(Path::getParent);
        if (above.isPresent()) {
            Guard.requireOutside("The folder of --table,", above.get());
        }
    }

    Optional<Path> local() {
        return local;
    }

    /** The input's columns as a table can hold them. */
    static List<String> namesOf(Table input) {
        input.requireNo(Sequence.NUMBER);
        List<String> names = new ArrayList<>();
        Map<String, String> spellings = new HashMap<>();
        for (String written : input.columns()) {
            String name = written.isBlank()
                    ? "_c" + names.size()
                    : written.replace('\u00A0', ' ').strip();
            String twin = spellings.put(name.toLowerCase(Locale.ROOT), written);
            if (twin != null) {
                throw new BadInput(input.name() + " has the columns \"" + twin + "\" and \"" + written
                        + "\", which a Delta table cannot tell apart. Rename one.");
            }
            if (name.equalsIgnoreCase("_batch")) {
                throw new BadInput(
                        input.name() + " has a column " + name + ", which the table needs itself. Rename it.");
            }
            names.add(name);
        }
        return names;
    }

    /** The table's column for each of the input's. Their order and letter case may differ. */
    List<String> columnsFor(SparkSession spark, String input, List<String> names, @Nullable TypedRows typed)
            throws IOException {
        Optional<StructType> schema = schema(spark);
        if (schema.isEmpty()) {
            return names;
        }
        List<StructField> all = List.of(schema.get().fields());
        if (all.stream()
                .noneMatch(field ->
                        field.name().equals(Sequence.NUMBER) && field.dataType().equals(DataTypes.LongType))) {
            throw new BadInput("--table " + name + " is a Delta table, but no sequence: it has no long column tno.");
        }
        List<StructField> stored = all.stream()
                .filter(field -> !field.name().equals(Sequence.NUMBER))
                .filter(field -> !field.name().startsWith("_")
                        || field.metadata().contains(FROM_INPUT)
                        || names.contains(field.name()))
                .toList();
        List<String> have =
                stored.stream().map(field -> describe(field.name(), field)).toList();
        List<String> given = IntStream.range(0, names.size())
                .mapToObj(at -> typed == null
                        ? names.get(at)
                        : describe(names.get(at), typed.schema().fields()[at]))
                .toList();
        List<String> matched = given.stream()
                .flatMap(column -> stored.stream()
                        .filter(field -> describe(field.name(), field).equalsIgnoreCase(column))
                        .map(StructField::name))
                .toList();
        if (matched.size() != given.size() || matched.size() != have.size()) {
            throw new BadInput("The table " + name + " has other columns than " + input + ". Nothing was stored."
                    + "\n  table: " + String.join(", ", have) + "\n  input: " + String.join(", ", given));
        }
        return matched;
    }

    /** The newest commit's number, or -1. */
    long version(SparkSession spark) throws IOException {
        return new Folder(spark.sparkContext().hadoopConfiguration(), log)
                .names().stream()
                        .filter(file -> file.matches("\\d{20}\\.json"))
                        .mapToLong(file -> Long.parseLong(file.substring(0, 20)))
                        .max()
                        .orElse(-1);
    }

    Dataset<Row> append(
            Sequencer answer, Dataset<Row> rows, boolean empty, String batch, long start, List<Column> orderBy) {
        try {
            // Marks the folder as a table before any data is in it, so that a rival or a second try does not refuse it.
            if (!empty && !files(rows.sparkSession()).mkdirs(log)) {
                throw new IOException("permission denied");
            }
        } catch (IOException e) {
            throw new BadInput("--table " + name + " cannot be created: " + e.getMessage(), e);
        }
        try {
            return answer.append(rows, batch, new Sequence(path, start, orderBy));
        } catch (IllegalArgumentException e) {
            throw new BadInput(e.getMessage() + ". Nothing was stored.", e);
        } catch (Exception e) {
            if (e instanceof AnalysisException missing
                    && String.valueOf(missing.getCondition()).startsWith("UNRESOLVED_COLUMN")) {
                throw new BadInput(
                        "The table " + name + " was not made by this answer to lesson 11: "
                                + missing.getSimpleMessage().lines().findFirst().orElse(""),
                        e);
            }
            throw e;
        }
    }

    private Optional<StructType> schema(SparkSession spark) throws IOException {
        FileSystem files = files(spark);
        org.apache.hadoop.fs.Path folder = log.getParent();
        // In this order, since a rival may be creating the table, and its log comes first.
        if (files.exists(folder) && files.listStatus(folder).length > 0 && !files.exists(log)) {
            throw new BadInput("--table " + name
                    + (files.getFileStatus(folder).isFile()
                            ? " is a file."
                            : " is not a Delta table, and is not empty.")
                    + " Name a new folder.");
        }
        try {
            return Optional.of(path)
                    .filter(table -> DeltaTable.isDeltaTable(spark, table))
                    .map(table -> spark.read().format("delta").load(table).schema());
        } catch (Exception e) {
            throw new BadInput(
                    "--table " + name + " cannot be read as a Delta table: " + ExceptionUtils.getRootCauseMessage(e),
                    e);
        }
    }

    private FileSystem files(SparkSession spark) throws IOException {
        return log.getFileSystem(spark.sparkContext().hadoopConfiguration());
    }

    private static String describe(String name, StructField field) {
        return field.dataType().equals(DataTypes.StringType)
                ? name
                : name + " (" + field.dataType().catalogString() + ")";
    }
}

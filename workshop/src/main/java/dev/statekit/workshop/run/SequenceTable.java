package dev.statekit.workshop.run;

import dev.statekit.harness.report.Blame;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.table.Table;
import dev.statekit.specs.sequence.Sequence;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;

/** The folder of {@code --table}, and whether a file's rows belong in it. */
final class SequenceTable {
    private static final String FROM_INPUT = "statekit.input";

    /** Tells a file's column from one that the answer added, even if both start with an underscore. */
    static final Metadata INPUT_COLUMN =
            new MetadataBuilder().putBoolean(FROM_INPUT, true).build();

    private static final String RESERVED = "_batch";

    private final Path folder;
    private final Table input;
    private final List<String> names;

    private SequenceTable(Path folder, Table input, List<String> names) {
        this.folder = folder;
        this.input = input;
        this.names = names;
    }

    /** Refuses what can be seen without Spark. Changes nothing. */
    static SequenceTable check(Path folder, Table input) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new BadInput("--table " + folder + " is a file. Name a folder.");
        }
        // In this order, since a rival may be creating the table, and its log comes first.
        if (Files.exists(folder) && !PathUtils.isEmptyDirectory(folder) && !Files.isDirectory(log(folder))) {
            throw new BadInput("--table " + folder + " is not a Delta table, and is not empty. Name a new folder.");
        }
        List<String> names = new ArrayList<>();
        Map<String, String> spellings = new HashMap<>();
        for (String written : input.columns()) {
            String name = written.isBlank()
                    ? "_c" + names.size()
                    : written.replace('\u00A0', ' ').strip();
            String twin = spellings.put(folded(name), written);
            if (twin != null) {
                throw new BadInput(input.path() + " has the columns \"" + twin + "\" and \"" + written
                        + "\", which a Delta table cannot tell apart. Rename one.");
            }
            if (RESERVED.equals(folded(name))) {
                throw new BadInput(
                        input.path() + " has a column " + name + ", which the table needs itself. Rename it.");
            }
            names.add(name);
        }
        return new SequenceTable(folder, input, names);
    }

    String path() {
        return folder.toAbsolutePath().normalize().toString();
    }

    /** What the table calls each of the file's columns. Their order and letter case may differ. */
    List<String> columnNames(SparkSession spark) {
        StructField[] fields;
        try {
            if (!DeltaTable.isDeltaTable(spark, path())) {
                return names;
            }
            fields = spark.read().format("delta").load(path()).schema().fields();
        } catch (Exception e) {
            throw new BadInput("--table " + folder + " cannot be read as a Delta table: " + Blame.explain(e), e);
        }
        if (Arrays.stream(fields).noneMatch(SequenceTable::isNumber)) {
            throw new BadInput("--table " + folder + " is a Delta table, but no sequence: it has no long column tno.");
        }
        List<StructField> columns = Arrays.stream(fields)
                .filter(field -> !isNumber(field))
                .filter(field ->
                        !field.name().startsWith("_") || field.metadata().contains(FROM_INPUT))
                .toList();
        Map<String, String> stored = columns.stream()
                .filter(field -> field.dataType().equals(DataTypes.StringType))
                .collect(Collectors.toMap(field -> folded(field.name()), StructField::name));
        if (columns.size() != names.size()
                || !names.stream().map(SequenceTable::folded).allMatch(stored::containsKey)) {
            throw new BadInput(
                    "The table " + folder + " has other columns than " + input.path() + ". Nothing was stored."
                            + "\n  table: "
                            + columns.stream().map(SequenceTable::describe).collect(Collectors.joining(", "))
                            + "\n  file:  " + String.join(", ", names));
        }
        return names.stream()
                .map(name -> Objects.requireNonNull(stored.get(folded(name))))
                .toList();
    }

    /** Marks the folder as a table before any data is in it, so that a rival or a second try does not refuse it. */
    void claim() {
        try {
            Files.createDirectories(log(folder));
        } catch (IOException e) {
            throw new BadInput("--table " + folder + " cannot be created: " + e.getMessage(), e);
        }
    }

    private static boolean isNumber(StructField field) {
        return field.name().equals(Sequence.NUMBER) && field.dataType().equals(DataTypes.LongType);
    }

    private static String describe(StructField field) {
        return field.name()
                + (field.dataType().equals(DataTypes.StringType)
                        ? ""
                        : " (" + field.dataType().simpleString() + ")");
    }

    private static Path log(Path folder) {
        return folder.resolve("_delta_log");
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}

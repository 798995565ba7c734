package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * A user's rows, as text. It holds no open file and no rows: each reading streams them again. Whatever is wrong with
 * them is a {@link BadInput}; a fault in a row may show only when that row is read.
 */
public final class Table {
    private final String name;
    private final List<Format> parts;
    private final List<String> columns;

    Table(String name, List<Format> parts) {
        this.name = name;
        this.parts = parts;
        Format first = parts.get(0);
        for (Format part : parts) {
            if (!(first instanceof JsonFormat && part instanceof JsonFormat)
                    && !part.columns().equals(first.columns())) {
                throw new BadInput(part.source() + " 1: the columns are " + ColumnNames.list(part.columns())
                        + ", but in " + first.source() + " 1 they are " + ColumnNames.list(first.columns())
                        + ". Every part needs the same header.");
            }
        }
        columns = first instanceof JsonFormat
                ? parts.stream()
                        .flatMap(part -> part.columns().stream())
                        .distinct()
                        .toList()
                : first.columns();
    }

    /**
     * Opens a CSV or JSON Lines file, or a folder of them, that must have the needed columns. Their names help to find
     * a header under title rows; with none, the shape of the first rows decides.
     */
    public static Table open(Path path, List<String> needed) {
        List<Format> parts = new ArrayList<>();
        for (Path part : Parts.ofText(path)) {
            TextFile file = new TextFile(part);
            String head = file.head();
            // Spark writes an empty part for a partition with no rows.
            if (!head.isEmpty() || !Files.isDirectory(path)) {
                parts.add(JsonFormat.suits(part, head) ? JsonFormat.of(file) : CsvFormat.of(file, head, needed));
            }
        }
        if (parts.isEmpty()) {
            throw new BadInput(path + " is a folder with no rows in it.");
        }
        Table table = new Table(path.toString(), parts);
        needed.forEach(table::field);
        return table;
    }

    /** The path as the user gave it. */
    public String name() {
        return name;
    }

    /** The names as written. No two are equal, but any number may be blank, as over a data frame's index. */
    public List<String> columns() {
        return columns;
    }

    /**
     * The column with exactly this name, or else the one that differs in case or outer spaces, or else a nested key
     * such as {@code user.id}.
     */
    public Field field(String wanted) {
        boolean nests = !(parts.get(0) instanceof CsvFormat);
        for (int end = wanted.length(); end >= 0; end = nests ? wanted.lastIndexOf('.', end - 1) : -1) {
            List<Integer> matches = ColumnNames.matches(columns, wanted.substring(0, end));
            if (matches.size() > 1) {
                throw new BadInput(name + " has several columns that " + TextFile.quote(wanted) + " could mean: "
                        + ColumnNames.list(matches.stream().map(columns::get).toList()) + ". Give one name exactly.");
            }
            if (matches.size() == 1) {
                String path = wanted.substring(Math.min(end + 1, wanted.length()));
                return new Field(path.isEmpty() ? columns.get(matches.get(0)) : wanted, matches.get(0), path);
            }
        }
        throw lacks(wanted);
    }

    public BadInput lacks(String column) {
        return new BadInput(name + " has no column " + TextFile.quote(column) + ". Its columns are "
                + ColumnNames.list(columns) + ".");
    }

    /** Refuses a column that a job is about to add. */
    public void requireNo(String column) {
        for (int clash : ColumnNames.matches(columns, column)) {
            throw new BadInput(name + " already has a column " + TextFile.quote(columns.get(clash))
                    + ", which this command adds. Rename or remove it.");
        }
    }

    /** Reads every row that is not empty, in the file's order. */
    public void forEachRow(Consumer<? super Row> action) {
        long[] index = {0};
        for (Format part : parts) {
            String source = part.source();
            int[] positions = part.columns().equals(columns)
                    ? null
                    : columns.stream().mapToInt(part.columns()::indexOf).toArray();
            part.read((cells, line) -> action.accept(
                    new Row(index[0]++, source, line, positions == null ? cells : pick(cells, positions))));
        }
    }

    private static List<String> pick(List<String> cells, int[] positions) {
        return Arrays.stream(positions)
                .mapToObj(at -> at < 0 ? "" : cells.get(at))
                .toList();
    }
}

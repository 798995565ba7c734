package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * A user's CSV or JSON Lines file. It holds no open file and no rows: each reading streams the file again. Whatever is
 * wrong with the file is a {@link BadInput}; a fault in a row may show only when that row is read.
 *
 * <pre>{@code
 * Table table = Table.open(input, List.of("Case ID", "Time"));
 * int key = table.column("Case ID");
 * table.forEachRow(row -> System.out.println(row.line() + ": " + row.get(key)));
 * }</pre>
 */
public final class Table {
    private final TextFile file;
    private final Format format;

    private Table(TextFile file, Format format) {
        this.file = file;
        this.format = format;
    }

    /**
     * Opens a file that must have the needed columns. Their names help to find a header under title rows; with none,
     * the shape of the first rows decides.
     */
    public static Table open(Path path, List<String> needed) {
        TextFile file = new TextFile(path);
        String head = file.head();
        if (head.indexOf('\0') >= 0) {
            throw file.error("holds NUL bytes, so it is damaged or is not UTF-8 text. Save it again as UTF-8.");
        }
        Format format = JsonFormat.suits(path, head) ? JsonFormat.of(file) : CsvFormat.of(file, head, needed);
        Table table = new Table(file, format);
        needed.forEach(table::column);
        return table;
    }

    public Path path() {
        return file.path();
    }

    /** The names as written. No two are equal, but any number may be blank, as over a data frame's index. */
    public List<String> columns() {
        return format.columns();
    }

    /** The position of the column with exactly this name, or else of the one that differs in case or outer spaces. */
    public int column(String name) {
        List<Integer> matches = ColumnNames.matches(columns(), name);
        if (matches.isEmpty()) {
            throw file.error(
                    "has no column " + TextFile.quote(name) + ". Its columns are " + ColumnNames.list(columns()) + ".");
        }
        if (matches.size() > 1) {
            throw file.error("has several columns that " + TextFile.quote(name) + " could mean: "
                    + ColumnNames.list(matches.stream().map(columns()::get).toList()) + ". Give one name exactly.");
        }
        return matches.get(0);
    }

    /** Reads every row that is not empty, in the file's order. */
    public void forEachRow(Consumer<? super Row> action) {
        try (Stream<Row> rows = rows()) {
            rows.forEach(action);
        }
    }

    /** The same rows for a caller that pulls them. Close the stream. */
    public Stream<Row> rows() {
        try {
            Reading reading = new Reading(format.start());
            return StreamSupport.stream(reading, false).onClose(reading::close);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** An error that names the file and the row's line before the cause. */
    public BadInput error(Row row, String cause) {
        return file.error(row.line(), cause);
    }

    private final class Reading extends Spliterators.AbstractSpliterator<Row> {
        private final Format.Cursor cursor;
        private long index;

        Reading(Format.Cursor cursor) {
            super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
            this.cursor = cursor;
        }

        @Override
        public boolean tryAdvance(Consumer<? super Row> action) {
            try {
                Row row = cursor.next(index++);
                if (row == null) {
                    file.requireUnchanged();
                    return false;
                }
                action.accept(row);
                return true;
            } catch (IOException e) {
                throw file.unreadable(e);
            }
        }

        void close() {
            try {
                cursor.close();
            } catch (IOException e) {
                throw file.unreadable(e);
            }
        }
    }
}

package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a table as times. A time with no offset is in UTC.
 *
 * <pre>{@code
 * TimeColumn time = TimeColumn.of(table, "Time", null);
 * table.forEachRow(row -> System.out.println(time.read(row)));
 * }</pre>
 */
public final class TimeColumn {
    private final Table table;
    private final int column;
    private final TimeFormat format;

    private TimeColumn(Table table, int column, TimeFormat format) {
        this.table = table;
        this.column = column;
        this.format = format;
    }

    /**
     * Finds the column, and checks the format.
     *
     * @param timeFormat the value of {@code --time-format}, or null for the forms that need none
     */
    public static TimeColumn of(Table table, String name, @Nullable String timeFormat) {
        return new TimeColumn(table, table.column(name), TimeFormat.named(timeFormat));
    }

    /** The row's time, or a {@link BadInput} with the line, the value and the fix. */
    public Instant read(Row row) {
        Instant time = tryRead(row);
        if (time != null) {
            return time;
        }
        String text = text(row);
        String where = "in column " + TextFile.quote(table.columns().get(column));
        throw table.error(
                row,
                text.isEmpty()
                        ? "the time " + where + " is empty."
                        : TextFile.quote(text) + " " + where + " " + TimeAdvice.on(text, format));
    }

    /** The row's time, or null, for a caller that asks whether a column holds times at all. */
    public @Nullable Instant tryRead(Row row) {
        return format.read(text(row));
    }

    /** Reads cells as {@link #tryRead} does, for code that has no table at hand. */
    public static Function<String, @Nullable Instant> reader(@Nullable String timeFormat) {
        TimeFormat format = TimeFormat.named(timeFormat);
        return cell -> format.read(plain(cell));
    }

    private String text(Row row) {
        return plain(row.get(column));
    }

    /** Some programs write a no-break space before the time or before PM. */
    private static String plain(String cell) {
        return cell.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
    }
}

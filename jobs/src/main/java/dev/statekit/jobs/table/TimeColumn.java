package dev.statekit.jobs.table;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads a field as times, in microseconds from 1970. A time with no offset is in UTC. */
public final class TimeColumn implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Field field;
    private final @Nullable String option;
    private transient @Nullable TimeFormat format;

    /** Checks the value of {@code --time-format}, which is null for the forms that need none. */
    public TimeColumn(Field field, @Nullable String option) {
        this.field = field;
        this.option = option;
        format = TimeFormat.named(option);
    }

    /** The row's time, or an error with the line, the value and the fix. */
    public long read(Row row) {
        Long time = tryRead(field.of(row));
        if (time != null) {
            return time;
        }
        String text = plain(field.of(row));
        String where = "in column " + TextFile.quote(field.name());
        throw row.error(
                text.isEmpty()
                        ? "the time " + where + " is empty."
                        : TextFile.quote(text) + " " + where + " " + TimeAdvice.on(text, format()));
    }

    /** The time that a value of the field spells, or null. */
    public @Nullable Long tryRead(String value) {
        Instant time = format().read(plain(value));
        return time == null ? null : time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    }

    private TimeFormat format() {
        if (format == null) {
            format = TimeFormat.named(option);
        }
        return format;
    }

    /** Some programs write a no-break space before the time or before PM. */
    private static String plain(String cell) {
        return cell.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
    }
}

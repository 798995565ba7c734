package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times in a {@link DateTimeFormatter} pattern. */
record PatternTimes(DateTimeFormatter formatter) implements TimeFormat {
    /** No two fields are alike and the hour is past noon, so a pattern that mixes fields up cannot read it back. */
    private static final ZonedDateTime PROBE = ZonedDateTime.of(2023, 11, 24, 15, 47, 38, 0, ZoneId.of("UTC"));

    static PatternTimes of(String pattern) {
        return new PatternTimes(new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                // Strictly, yyyy is the year of an era and means nothing without one.
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT));
    }

    /** Refuses a pattern that is malformed, or that cannot name a moment. */
    static PatternTimes checked(String pattern) {
        String fault;
        try {
            PatternTimes times = of(pattern);
            if (times.read(times.example()) != null) {
                return times;
            }
            fault = "it does not give a whole date and time of day";
        } catch (IllegalArgumentException | DateTimeException e) {
            fault = TextFile.printable(String.valueOf(e.getMessage()));
        }
        throw new BadInput("--time-format " + TextFile.quote(pattern) + " cannot be used: " + fault
                + ". Write yyyy for the year, MM month, dd day, HH hour (or hh with a for AM and PM), mm minute, ss"
                + " second, SSS fraction and XXX offset, and put other letters in single quotes. For numbers, give one of "
                + Stream.of(CountedTimes.values()).map(CountedTimes::option).toList() + ".");
    }

    String example() {
        return formatter.format(PROBE);
    }

    @Override
    public @Nullable Instant read(String text) {
        try {
            TemporalAccessor fields = formatter.parse(text);
            LocalDate date = fields.query(TemporalQueries.localDate());
            LocalTime time = fields.query(TemporalQueries.localTime());
            if (date == null || (time == null && hasPartOfATime(fields))) {
                return null;
            }
            // An offset comes first: it tells apart the hour that a zone has twice in autumn.
            ZoneId zone = fields.query(TemporalQueries.offset());
            if (zone == null) {
                zone = Objects.requireNonNullElse(fields.query(TemporalQueries.zoneId()), ZoneOffset.UTC);
            }
            return ZonedDateTime.of(date, time == null ? LocalTime.MIDNIGHT : time, zone)
                    .toInstant();
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Such as "hh" with no AM or PM, which must not turn into midnight. */
    private static boolean hasPartOfATime(TemporalAccessor fields) {
        return Stream.of(ChronoField.values()).filter(ChronoField::isTimeBased).anyMatch(fields::isSupported);
    }
}

package dev.statekit.specs;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** Spells a time as failure reports do: in UTC, and without the date on the day that scenarios start. */
public final class ShortTime {
    private ShortTime() {}

    public static String of(long epochMillis) {
        return of(Instant.ofEpochMilli(epochMillis));
    }

    public static String of(Instant time) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME
                .format(time.atOffset(ZoneOffset.UTC))
                .replace("2026-03-02T", "");
    }
}

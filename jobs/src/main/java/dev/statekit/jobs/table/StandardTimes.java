package dev.statekit.jobs.table;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The times that can mean only one thing: year first, or epoch milliseconds. Scanned by hand, because a formatter with
 * this many optional parts would cost more than all the rest of reading a row.
 */
record StandardTimes() implements TimeFormat {
    /** 1980. A smaller number could be epoch seconds, a spreadsheet's serial, or a date such as 202401021530. */
    private static final long FIRST_MILLIS = 315_532_800_000L;

    @Override
    public @Nullable Instant read(String text) {
        try {
            Scanner in = new Scanner(text);
            return text.length() > 4 && !isDigit(text.charAt(4)) ? yearFirst(in) : epochMillis(in);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static @Nullable Instant epochMillis(Scanner in) {
        // More digits could be microseconds, or a date such as 20240102153000.
        long millis = in.digits(12, 13);
        int nanos = in.skip('.') ? in.billionths() / 1000 : 0;
        return in.atEnd() && millis >= FIRST_MILLIS
                ? Instant.ofEpochMilli(millis).plusNanos(nanos)
                : null;
    }

    private static @Nullable Instant yearFirst(Scanner in) {
        int year = (int) in.digits(4, 4);
        char separator = in.oneOf("-/.");
        int month = in.twoDigits(1);
        if (!in.skip(separator)) {
            return null;
        }
        LocalDate date = LocalDate.of(year, month, in.twoDigits(1));
        LocalTime time = LocalTime.MIDNIGHT;
        ZoneOffset offset = ZoneOffset.UTC;
        if (!in.atEnd()) {
            in.oneOf("Tt ");
            time = time(in);
            in.skip(' ');
            offset = offset(in);
        }
        return in.atEnd() ? date.atTime(time).toInstant(offset) : null;
    }

    private static LocalTime time(Scanner in) {
        int hour = in.twoDigits(1);
        in.oneOf(":");
        int minute = in.twoDigits(2);
        if (!in.skip(':')) {
            return LocalTime.of(hour, minute);
        }
        int second = in.twoDigits(2);
        return LocalTime.of(hour, minute, second, in.skip('.') || in.skip(',') ? in.billionths() : 0);
    }

    private static ZoneOffset offset(Scanner in) {
        if (in.atEnd() || in.skip("Z") || in.skip("UTC") || in.skip("GMT")) {
            return ZoneOffset.UTC;
        }
        int sign = in.oneOf("+-") == '+' ? 1 : -1;
        int hours = in.twoDigits(2);
        int minutes = in.skip(':') || !in.atEnd() ? in.twoDigits(2) : 0;
        return ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static final class Scanner {
        private final String text;
        private int at;

        Scanner(String text) {
            this.text = text;
        }

        boolean atEnd() {
            return at == text.length();
        }

        boolean skip(char c) {
            boolean found = !atEnd() && text.charAt(at) == c;
            at += found ? 1 : 0;
            return found;
        }

        boolean skip(String word) {
            boolean found = text.regionMatches(true, at, word, 0, word.length());
            at += found ? word.length() : 0;
            return found;
        }

        char oneOf(String allowed) {
            if (atEnd() || allowed.indexOf(text.charAt(at)) < 0) {
                throw new DateTimeException("Expected one of " + allowed);
            }
            return text.charAt(at++);
        }

        int twoDigits(int least) {
            return (int) digits(least, 2);
        }

        long digits(int least, int most) {
            int start = at;
            long value = 0;
            while (!atEnd() && at - start < most && isDigit(text.charAt(at))) {
                value = value * 10 + (text.charAt(at++) - '0');
            }
            if (at - start < least) {
                throw new DateTimeException("Expected a digit");
            }
            return value;
        }

        /** The digits after a decimal point. */
        int billionths() {
            int start = at;
            int value = (int) digits(1, 9);
            for (int places = at - start; places < 9; places++) {
                value *= 10;
            }
            return value;
        }
    }
}

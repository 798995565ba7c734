package dev.statekit.jobs.table;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The times that can mean only one thing: year first, or epoch milliseconds. */
record StandardTimes() implements TimeFormat {
    /** A formatter with this many optional parts would cost more than all the rest of reading a row. */
    private static final Pattern YEAR_FIRST = Pattern.compile("(?i)(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)"
            + "(?:[T ](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)? ?(?:Z|UTC|GMT|([-+]\\d\\d(?::?\\d\\d)?))?)?");

    /** More digits could be microseconds, or a date such as 20240102153000. */
    private static final Pattern MILLIS = Pattern.compile("\\d{12,13}(\\.\\d{1,9})?");

    /** A smaller number could be epoch seconds, a spreadsheet's serial, or a date such as 202401021530. */
    private static final Instant FIRST_IN_MILLIS = Instant.parse("1980-01-01T00:00:00Z");

    @Override
    public @Nullable Instant read(String text) {
        Matcher parts = YEAR_FIRST.matcher(text);
        if (!parts.matches()) {
            Instant time = MILLIS.matcher(text).matches() ? CountedTimes.EPOCH_MILLIS.read(text) : null;
            return time == null || time.isBefore(FIRST_IN_MILLIS) ? null : time;
        }
        int nanos = parts.group(8) == null ? 0 : Integer.parseInt(StringUtils.rightPad(parts.group(8), 9, '0'));
        try {
            return LocalDate.of(number(parts, 1), number(parts, 3), number(parts, 4))
                    .atTime(number(parts, 5), number(parts, 6), number(parts, 7), nanos)
                    .toInstant(parts.group(9) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(9)));
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static int number(Matcher parts, int group) {
        return parts.start(group) < 0 ? 0 : Integer.parseInt(parts.group(group));
    }
}

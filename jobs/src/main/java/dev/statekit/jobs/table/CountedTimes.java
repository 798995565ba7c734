package dev.statekit.jobs.table;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times written as a number, perhaps with a fraction. */
enum CountedTimes implements TimeFormat {
    EPOCH_SECONDS(0),
    EPOCH_MILLIS(3),
    EPOCH_MICROS(6),
    EPOCH_NANOS(9),
    /** Days from 30 December 1899. */
    SPREADSHEET(0);

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,21}([.,]\\d{1,20})?");
    private static final BigDecimal SERIAL_OF_1970 = BigDecimal.valueOf(25_569);
    private static final BigDecimal SECONDS_A_DAY = BigDecimal.valueOf(86_400);
    private static final BigDecimal FIRST =
            BigDecimal.valueOf(Instant.parse("0001-01-01T00:00:00Z").getEpochSecond());
    private static final BigDecimal LAST =
            BigDecimal.valueOf(Instant.parse("9999-12-31T23:59:59Z").getEpochSecond());

    private final int decimals;

    CountedTimes(int decimals) {
        this.decimals = decimals;
    }

    String option() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public @Nullable Instant read(String text) {
        if (!NUMBER.matcher(text).matches()) {
            return null;
        }
        BigDecimal count = new BigDecimal(text.replace(',', '.'));
        // A serial is a binary fraction of a day: what it holds below a millisecond is noise.
        BigDecimal seconds = this == SPREADSHEET
                ? count.subtract(SERIAL_OF_1970).multiply(SECONDS_A_DAY).setScale(3, RoundingMode.HALF_UP)
                : count.movePointLeft(decimals);
        if (seconds.compareTo(FIRST) < 0 || seconds.compareTo(LAST) > 0) {
            return null;
        }
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return Instant.ofEpochSecond(
                whole.longValue(), seconds.subtract(whole).movePointRight(9).longValue());
    }
}

package dev.statekit.jobs.cli;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a span of time on the command line: {@code 500ms}, {@code 90s}, {@code 1.5h}, {@code "7 days"}. */
public final class Spans implements ITypeConverter<Duration> {
    private static final Pattern FORM = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)\\s*([a-z]+)");
    private static final Duration LONGEST = Duration.ofDays(36_500);

    @Override
    public Duration convert(String text) {
        Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        long unit = switch (parts.matches() ? parts.group(2) : "") {
            case "ms", "millisecond", "milliseconds" -> 1;
            case "s", "sec", "second", "seconds" -> 1000;
            case "m", "min", "minute", "minutes" -> 60_000;
            case "h", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> 86_400_000;
            default ->
                throw new TypeConversionException(
                        "'" + text + "' is not a span of time. Give a number and ms, s, m, h or d, as in 24h.");
        };
        BigDecimal millis = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit));
        if (millis.stripTrailingZeros().scale() > 0 || millis.compareTo(BigDecimal.valueOf(LONGEST.toMillis())) > 0) {
            throw new TypeConversionException(
                    "'" + text + "' must be whole milliseconds, and at most " + LONGEST.toDays() + "d.");
        }
        return Duration.ofMillis(millis.longValueExact());
    }
}

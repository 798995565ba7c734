package dev.statekit.jobs.table;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says why a time was not read, and offers only values of {@code --time-format} that were tried on it. */
final class TimeAdvice {
    private static final List<String> DATES = Stream.of(
                    Stream.of("/", ".", "-")
                            .flatMap(separator -> Stream.of(
                                            "d/M/yyyy", "M/d/yyyy", "yyyy/M/d", "d/M/yy", "M/d/yy", "yy/MM/dd")
                                    .map(date -> date.replace("/", separator))),
                    Stream.of("MMM", "MMMM")
                            .flatMap(month -> Stream.of(
                                            "d # yyyy",
                                            "d-#-yyyy",
                                            "d-#-yy",
                                            "d/#/yyyy",
                                            "# d, yyyy",
                                            "# d yyyy",
                                            "EEE, d # yyyy")
                                    .map(date -> date.replace("#", month))),
                    Stream.of("yyyyMMdd"))
            .flatMap(dates -> dates)
            .toList();
    private static final List<String> TIMES = List.of(
            "",
            " H:mm",
            " H:mm:ss",
            " H:mm:ss.SSS",
            " h:mm a",
            " h:mm:ss a",
            ", H:mm:ss",
            ", h:mm:ss a",
            ":HH:mm:ss",
            "'T'HH:mm:ss",
            "HHmm",
            "HHmmss",
            "HHmmssSSS",
            "'T'HHmmss");
    private static final List<String> ZONES = List.of("", "XXX", "XX", " XXX", " XX", " z");
    private static final Instant EARLIEST = Instant.parse("1900-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");
    private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+?\\d+");

    private TimeAdvice() {}

    /** The end of a sentence that starts with the value. */
    static String on(String text, TimeFormat given) {
        if (ROUNDED.matcher(text).matches()) {
            return "is a number with an exponent, and has probably lost digits. Export it with all its digits.";
        }
        Map<Instant, String> readings = readings(text);
        StringBuilder advice = new StringBuilder();
        if (given instanceof PatternTimes pattern) {
            advice.append("is not a real time in the --time-format given, which reads times like ")
                    .append(TextFile.quote(pattern.example()));
        } else if (given instanceof CountedTimes counted) {
            advice.append("is not a time in ").append(counted.option());
        } else if (readings.isEmpty()) {
            advice.append("is not a real time in a known form. Write it like 2024-01-31 15:30:00, or give its")
                    .append(" pattern, such as --time-format \"d MMM yyyy HH:mm\"");
        } else {
            advice.append(readings.size() > 1 ? "is ambiguous" : "is in a form that needs --time-format");
        }
        advice.append('.');
        if (!(given instanceof StandardTimes) && new StandardTimes().read(text) != null) {
            return advice + " It can be read with no --time-format.";
        }
        readings.forEach((time, option) -> advice.append("\n  --time-format \"" + option + "\" reads it as " + time));
        return advice.toString();
    }

    private static Map<Instant, String> readings(String text) {
        Map<Instant, String> readings = new LinkedHashMap<>();
        for (String date : DATES) {
            for (String time : TIMES) {
                for (String zone : time.isEmpty() ? List.of("") : ZONES) {
                    String pattern = date + time + zone;
                    offer(readings, PatternTimes.of(pattern).read(text), pattern);
                }
            }
        }
        for (CountedTimes counted : CountedTimes.values()) {
            Instant time = counted.read(text);
            // In a unit this fine, any short number is the first hours of 1970.
            boolean tooFine =
                    (counted == CountedTimes.EPOCH_MICROS || counted == CountedTimes.EPOCH_NANOS) && text.length() < 15;
            offer(readings, tooFine ? null : time, counted.option());
        }
        return readings;
    }

    private static void offer(Map<Instant, String> readings, @Nullable Instant time, String option) {
        if (time != null && time.isAfter(EARLIEST) && time.isBefore(LATEST)) {
            readings.putIfAbsent(time, option);
        }
    }
}

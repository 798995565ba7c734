package dev.statekit.harness.scenario;

import dev.statekit.harness.internals.value.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/**
 * Short spellings of times for reports. The date is left out on the day that scenarios start.
 *
 * <pre>{@code
 * Times.show(Times.second(5)); // 12:00:05
 * }</pre>
 */
public final class Times {
    private Times() {}

    /** The time this many seconds into a scenario. */
    public static Instant second(long seconds) {
        return Scenario.START.plusSeconds(seconds);
    }

    public static String show(long epochMillis) {
        return show(Instant.ofEpochMilli(epochMillis));
    }

    public static String show(Instant time) {
        return time.equals(Scenario.END) ? "past everything" : Values.show(time);
    }

    public static String show(Duration duration) {
        long days = duration.toDays();
        if (days > 1) {
            Duration rest = duration.minusDays(days);
            return days + " days" + (rest.isZero() ? "" : " and " + show(rest));
        }
        long hours = duration.toHours();
        return hours > 0 && duration.equals(Duration.ofHours(hours))
                ? hours + " h"
                : BigDecimal.valueOf(duration.toMillis(), 3)
                                .stripTrailingZeros()
                                .toPlainString() + " s";
    }
}

package dev.statekit.jobs.table;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One way to write times. None depends on the machine's locale or time zone. */
sealed interface TimeFormat permits StandardTimes, PatternTimes, CountedTimes {
    /** The time, or null if the text is not one in this format. */
    @Nullable
    Instant read(String text);

    /** The format that a value of {@code --time-format} names. */
    static TimeFormat named(@Nullable String option) {
        if (option == null) {
            return new StandardTimes();
        }
        for (CountedTimes counted : CountedTimes.values()) {
            if (counted.option().equalsIgnoreCase(option)) {
                return counted;
            }
        }
        return PatternTimes.checked(option);
    }
}

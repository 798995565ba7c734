package dev.statekit.specs.loginsessions;

import dev.statekit.specs.ShortTime;
import java.io.Serializable;

/**
 * A run of one user's visits.
 *
 * @param start the time of the batch with its first visit, in epoch milliseconds
 * @param last the time of the batch with its latest visit
 */
public record Session(String user, long start, long last, long visits) implements Serializable {
    @Override
    public String toString() {
        return user + ", " + ShortTime.of(start) + " to " + ShortTime.of(last) + ", " + visits
                + (visits == 1 ? " visit" : " visits");
    }
}

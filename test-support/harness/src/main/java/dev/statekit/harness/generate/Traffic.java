package dev.statekit.harness.generate;

import java.util.List;
import java.util.Set;

/**
 * What generated scenarios may hold. Times are in milliseconds.
 *
 * @param boundaries the spans that matter to the job, such as a gap or a timeout
 */
record Traffic(long lateness, List<Long> boundaries, int mostBatches, Set<Feature> features) {

    enum Feature {
        REDELIVERIES,
        LATE_ROWS,
        RESTARTS,
        REPLAYS,
        CLOCK_MOVES,
        NO_IDLE_BATCHES,
        QUIET_SPELLS
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }
}

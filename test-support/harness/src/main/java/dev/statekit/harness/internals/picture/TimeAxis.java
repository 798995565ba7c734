package dev.statekit.harness.internals.picture;

import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;

/** Places times from left to right. It is not to scale: one millisecond can be the fault, beside a gap of a month. */
final class TimeAxis {
    private static final int NARROWEST_STEP = 24;
    private static final int MOST_EXTRA = 48;
    private static final int WIDEST = 360;
    private static final int LEFT = 24;
    private static final int RIGHT = 56;

    private final NavigableMap<Long, Integer> offsets = new TreeMap<>();

    TimeAxis(SortedSet<Long> times) {
        long[] sorted = times.stream().mapToLong(Long::longValue).toArray();
        double longest = 1;
        for (int i = 1; i < sorted.length; i++) {
            longest = Math.max(longest, (double) sorted[i] - sorted[i - 1]);
        }
        double[] places = new double[sorted.length];
        for (int i = 1; i < sorted.length; i++) {
            places[i] = places[i - 1] + NARROWEST_STEP + MOST_EXTRA * ((double) sorted[i] - sorted[i - 1]) / longest;
        }
        for (int i = 0; i < sorted.length; i++) {
            double squeeze = WIDEST / Math.max(WIDEST, places[sorted.length - 1]);
            offsets.put(sorted[i], LEFT + (int) (places[i] * squeeze));
        }
    }

    /** Every time, with its distance from the left edge. */
    NavigableMap<Long, Integer> offsets() {
        return offsets;
    }

    int offset(long time) {
        return Objects.requireNonNull(offsets.get(time));
    }

    /** Zero for a job without event time. */
    int width() {
        return offsets.isEmpty() ? 0 : Math.max(offsets.lastEntry().getValue() + RIGHT, 14 * Canvas.COLUMN);
    }
}

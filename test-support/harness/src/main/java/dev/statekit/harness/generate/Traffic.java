package dev.statekit.harness.generate;

import dev.statekit.harness.internals.plan.Wiring;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What generated scenarios may hold. Times are in milliseconds.
 *
 * @param boundaries the spans that matter to the job, such as a gap or a timeout
 * @param inputs how many makers there are; the first pick of each event says which is its own
 * @param keys null until it is set; so is {@code ids}
 */
record Traffic(
        long lateness,
        List<Long> boundaries,
        int mostBatches,
        Set<Feature> features,
        @Nullable Text keys,
        @Nullable Text ids,
        int inputs,
        List<Wiring.Edges> edges) {

    enum Feature {
        REDELIVERIES,
        LATE_ROWS,
        RESTARTS,
        REPLAYS,
        CLOCK_MOVES,
        NO_IDLE_BATCHES,
        QUIET_SPELLS,
        MICROSECONDS,
        LEAPS,
        BURSTS
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    Traffic with(Feature feature) {
        Set<Feature> more = EnumSet.of(feature);
        more.addAll(features);
        return new Traffic(lateness, boundaries, mostBatches, more, keys, ids, inputs, edges);
    }

    Traffic without(Feature feature) {
        Set<Feature> fewer = EnumSet.copyOf(with(feature).features);
        fewer.remove(feature);
        return new Traffic(lateness, boundaries, mostBatches, fewer, keys, ids, inputs, edges);
    }

    Traffic naming(@Nullable Text otherKeys, @Nullable Text otherIds) {
        return new Traffic(lateness, boundaries, mostBatches, features, otherKeys, otherIds, inputs, edges);
    }

    Traffic aimedAt(List<Wiring.Edges> windows) {
        return new Traffic(lateness, boundaries, mostBatches, features, keys, ids, inputs, windows);
    }

    /** The edge of one of the job's windows at or before this time. */
    long edgeBefore(long time, Random random) {
        Wiring.Edges windows = edges.get(random.nextInt(edges.size()));
        return time - Math.floorMod(time - windows.offset(), windows.slide());
    }

    Traffic tame() {
        return naming(Text.PLAIN, Text.PLAIN)
                .without(Feature.MICROSECONDS)
                .without(Feature.LEAPS)
                .without(Feature.BURSTS);
    }
}

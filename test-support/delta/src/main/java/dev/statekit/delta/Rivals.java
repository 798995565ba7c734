package dev.statekit.delta;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;

/**
 * Lets a rival run in each gap between two steps of a job.
 *
 * <pre>{@code
 * Rivals.atEveryStep((race, rivals) -> {
 *     List<Writer<Long>> all = rivals.run(n -> race.writer("writer", spark -> increment(spark, race.path("counter"))));
 *     if (all.stream().map(Writer::result).distinct().count() < all.size()) throw race.failure("A number came twice.");
 * });
 * }</pre>
 */
public final class Rivals {
    private static final int CROWD = -1;
    private static final int LARGEST_CROWD = 24;

    private final Race race;
    private final int gap;
    private boolean overlapped;

    private Rivals(Race race, int gap) {
        this.race = race;
        this.gap = gap;
    }

    /**
     * Covers every gap in one race: writer 0 stops in the first gap, writer 1 in the second, and so on until
     * one runs to its end. Then the others finish, last first. A failure is narrowed to two writers if two can show it.
     */
    public static void atEveryStep(BiConsumer<Race, Rivals> trial) {
        try (Race race = new Race()) {
            trial.accept(race, new Rivals(race, CROWD));
        } catch (RaceFailure inCrowd) {
            inPairs(trial);
            throw inCrowd;
        }
    }

    /** Covers each gap in a race of its own: writer 0 stops there, writer 1 runs whole, and writer 0 finishes. */
    public static void inPairs(BiConsumer<Race, Rivals> trial) {
        for (int gap = 0; ; gap++) {
            try (Race race = new Race()) {
                Rivals pair = new Rivals(race, gap);
                trial.accept(race, pair);
                if (!pair.overlapped) {
                    return;
                }
            }
        }
    }

    /** Asks for writers 0, 1, 2 and so on, as many as are needed, and returns them once all have finished. */
    public <T> List<Writer<T>> run(IntFunction<Writer<T>> writers) {
        return runUntil(() -> false, writers);
    }

    /** The same, but starts no more writers once there is {@code enough}, for when the later gaps are tried elsewhere. */
    public <T> List<Writer<T>> runUntil(BooleanSupplier enough, IntFunction<Writer<T>> writers) {
        // All that a writer can learn before its first step is whether a table exists, so that gap matters only at
        // first.
        int first = race.transcript().steps().isEmpty() ? 0 : 1;
        List<Writer<T>> started = new ArrayList<>();
        boolean more = true;
        for (int n = 0; more; n++) {
            Writer<T> writer = writers.apply(n);
            started.add(writer);
            more = gap == CROWD
                    ? n < LARGEST_CROWD && writer.advance(first + n) && !enough.getAsBoolean()
                    : n == 0 && writer.advance(first + gap);
            overlapped |= more;
        }
        for (int n = started.size() - 1; n >= 0; n--) {
            started.get(n).finish();
        }
        return started;
    }
}

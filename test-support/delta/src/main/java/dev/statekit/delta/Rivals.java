package dev.statekit.delta;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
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

    private final int gap;
    private int commits;

    /** The first gap that this race has left to races of two writers, if any. */
    private OptionalInt next = OptionalInt.empty();

    private Rivals(int gap) {
        this.gap = gap;
    }

    /**
     * Covers every gap in one race: writer 0 stops in the first gap, writer 1 in the second, and so on until
     * one runs to its end. Then the others finish, last first. If that one ended early, the gaps that are left are tried
     * in pairs. A failure is narrowed to two writers if two can show it.
     */
    public static void atEveryStep(BiConsumer<Race, Rivals> trial) {
        Rivals crowd;
        try {
            crowd = play(trial, CROWD);
        } catch (RaceFailure inCrowd) {
            pairsFrom(OptionalInt.of(0), trial);
            throw inCrowd;
        }
        requireSome(crowd.commits + pairsFrom(crowd.next, trial));
    }

    /** Covers each gap in a race of its own: writer 0 stops there, writer 1 runs whole, and writer 0 finishes. */
    public static void inPairs(BiConsumer<Race, Rivals> trial) {
        requireSome(pairsFrom(OptionalInt.of(0), trial));
    }

    /** Returns the number of commits. */
    private static int pairsFrom(OptionalInt first, BiConsumer<Race, Rivals> trial) {
        int commits = 0;
        for (OptionalInt gap = first; gap.isPresent(); ) {
            Rivals pair = play(trial, gap.getAsInt());
            commits += pair.commits;
            gap = pair.next;
        }
        return commits;
    }

    private static Rivals play(BiConsumer<Race, Rivals> trial, int gap) {
        try (Race race = new Race()) {
            Rivals rivals = new Rivals(gap);
            race.attempt(() -> trial.accept(race, rivals));
            return rivals;
        }
    }

    private static void requireSome(int commits) {
        if (commits == 0) {
            throw new AssertionError("No writer of rivals.run came to a Delta commit, so no race was tried.");
        }
    }

    /** Asks for writers 0, 1, 2 and so on, as many as are needed, and returns them once all have finished. */
    public <T> List<Writer<T>> run(IntFunction<Writer<T>> writers) {
        return runUntil(() -> false, writers);
    }

    /** The same, but starts no more writers once there is {@code enough}, for when the later gaps are tried elsewhere. */
    public <T> List<Writer<T>> runUntil(BooleanSupplier enough, IntFunction<Writer<T>> writers) {
        List<Writer<T>> started = new ArrayList<>();
        boolean live;
        do {
            int n = started.size();
            Writer<T> writer = writers.apply(n);
            started.add(writer);
            live = gap == CROWD ? writer.advance(n) : n == 0 && writer.advance(gap);
        } while (live && !(gap == CROWD && enough.getAsBoolean()));
        int last = started.size() - 1;
        // If the last writer could see what the others had done, it may have taken a shorter way than theirs.
        boolean cutShort = !live && started.subList(0, last).stream().anyMatch(writer -> writer.commits() > 0);
        for (int n = last; n >= 0; n--) {
            commits += started.get(n).finish().commits();
        }
        if (gap != CROWD && last > 0) {
            next = OptionalInt.of(gap + 1);
        } else if (cutShort && started.get(last - 1).stepsTaken() > last) {
            next = OptionalInt.of(last);
        }
        return started;
    }
}

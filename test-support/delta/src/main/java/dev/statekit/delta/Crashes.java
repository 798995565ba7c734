package dev.statekit.delta;

import java.util.function.BiConsumer;

/**
 * Tries every point at which a job can crash: before and after each of its commits.
 *
 * <pre>{@code
 * Crashes.atEveryCommit((race, point) -> {
 *     race.writer("first try", spark -> load(spark, race.path("orders"))).crashAt(point).finish();
 *     long rows = race.writer("second try", spark -> load(spark, race.path("orders"))).finish().result();
 *     if (rows != 3) throw race.failure("3 rows were loaded, and the table has " + rows + ".");
 * });
 * }</pre>
 */
public final class Crashes {
    private static final int MOST_COMMITS = 50;

    private Crashes() {}

    /**
     * Runs the trial in a new race for each point in turn. The last run is the one whose point was never reached.
     *
     * @return the number of points at which a writer crashed
     */
    public static int atEveryCommit(BiConsumer<Race, CrashPoint> trial) {
        int crashes = 0;
        for (CrashPoint point = CrashPoint.before(1); ; point = point.next(), crashes++) {
            try (Race race = new Race()) {
                CrashPoint now = point;
                race.attempt(() -> trial.accept(race, now));
                if (race.writers().stream().noneMatch(Writer::crashed)) {
                    if (race.writers().stream().anyMatch(Writer::awaitsCrash)) {
                        throw race.failure(
                                "The trial left its writer unfinished, so no crash " + point + " was tried.");
                    }
                    if (crashes == 0) {
                        throw race.failure("No writer came to a Delta commit, so no crash could be tried.");
                    }
                    return crashes;
                }
                if (point.commit() > MOST_COMMITS) {
                    throw race.failure(
                            "A writer still crashes after " + MOST_COMMITS + " commits. Later ones are not tried.");
                }
            }
        }
    }
}

package dev.statekit.delta;

/**
 * The moment just before or just after one of a writer's commits, counted from 1 over all tables. A commit that is lost
 * to a rival does not count.
 *
 * <pre>{@code
 * race.writer("A", job).crashAt(CrashPoint.after(1)).finish();
 * }</pre>
 */
public record CrashPoint(int commit, boolean landed) {
    public CrashPoint {
        if (commit < 1) {
            throw new IllegalArgumentException("Commits count from 1, not " + commit);
        }
    }

    public static CrashPoint before(int commit) {
        return new CrashPoint(commit, false);
    }

    public static CrashPoint after(int commit) {
        return new CrashPoint(commit, true);
    }

    public CrashPoint next() {
        return landed ? before(commit + 1) : after(commit);
    }

    @Override
    public String toString() {
        return (landed ? "after" : "before") + " commit " + commit;
    }
}

package dev.statekit.delta;

import dev.statekit.harness.internals.report.Blame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job, as if in a process of its own, that can be stopped before any of its steps. A step is a commit or
 * a read of a table's log. Delta lists the log several times to plan one query, so listings of one table with no Spark
 * work between them are one step.
 *
 * <pre>{@code
 * Writer<Long> a = race.writer("A", spark -> increment(spark, counter));
 * a.advance(2);
 * long number = a.finish().result();
 * }</pre>
 */
public final class Writer<T> {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("statekit.delta.patience", 90));
    private static final int MOST_STEPS = 200;

    /** One writer runs at a time, so whichever thread comes to the log store is working for this one. */
    private static volatile @Nullable Writer<?> running;

    private enum State {
        LIVE,
        CRASHED,
        ENDED
    }

    private final Race race;
    private final String name;
    private final Turns turns;

    // The hand-over of a turn orders all access to these.
    private State state = State.LIVE;
    private @Nullable Driver driver;
    private @Nullable CrashPoint crashPoint;
    private @Nullable T result;
    private @Nullable Throwable thrown;
    private @Nullable Path lastRead;
    private int lastRddId;
    private int allowed;
    private int taken;
    private int commits;
    private boolean beforeCommit;

    Writer(Race race, String name, Function<SparkSession, T> job) {
        this.race = race;
        this.name = name;
        this.turns = new Turns(name, () -> run(job));
    }

    public String name() {
        return name;
    }

    /** Kills the writer if it comes to this point. As with a real kill, no {@code catch} or {@code finally} helps it. */
    public Writer<T> crashAt(CrashPoint point) {
        crashPoint = point;
        return this;
    }

    /**
     * Lets the writer take this many more steps, and stops it just before the next.
     *
     * @return whether it has more to do
     */
    public boolean advance(int steps) {
        if (state != State.LIVE) {
            return false;
        }
        if (driver == null) {
            driver = race.takeDriver();
        }
        allowed = Math.min(taken + Math.min(steps, MOST_STEPS), MOST_STEPS);
        driver.swapCache();
        running = this;
        try {
            turns.give();
            awaitTurn();
        } finally {
            running = null;
            driver.swapCache();
        }
        if (state == State.ENDED) {
            race.record(
                    thrown == null
                            ? new Step.Returned(name, shown(result))
                            : new Step.Threw(name, thrown.getClass().getSimpleName()));
            race.release(driver);
        } else if (state == State.LIVE && taken == 0) {
            race.record(new Step.Started(name));
        } else if (state == State.LIVE && taken == MOST_STEPS) {
            throw stuck(
                    "has not finished after " + MOST_STEPS + " steps. It may be waiting for a writer that is gone.");
        }
        return state == State.LIVE;
    }

    /**
     * Lets the writer take at least one step, and stops it just before its next try at a commit.
     *
     * @return false if it came to its end instead
     */
    public boolean advanceToCommit() {
        boolean live = advance(1);
        while (live && !beforeCommit) {
            live = advance(1);
        }
        return live;
    }

    /** Runs the writer until it returns, throws or crashes. */
    public Writer<T> finish() {
        advance(MOST_STEPS);
        return this;
    }

    public boolean crashed() {
        return state == State.CRASHED;
    }

    public Optional<Throwable> thrown() {
        return state == State.ENDED ? Optional.ofNullable(thrown) : Optional.empty();
    }

    /** What the job returned. If it threw, this throws a {@link RaceFailure} with that cause. */
    public T result() {
        if (state != State.ENDED) {
            throw new IllegalStateException(name + (crashed() ? " crashed" : " has not finished"));
        }
        if (thrown != null) {
            throw new RaceFailure(name + " threw " + Blame.explain(thrown), race.transcript(), thrown);
        }
        return Objects.requireNonNull(result, "The job returned null");
    }

    /** A result that cannot be printed is no fault of the job's. */
    private static String shown(@Nullable Object result) {
        try {
            return Objects.requireNonNullElse(Objects.toString(result, "nothing"), "nothing");
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            return "a value whose toString throws";
        }
    }

    private void run(Function<SparkSession, T> job) {
        try {
            SparkSession spark = Objects.requireNonNull(driver).session();
            SparkSession.setActiveSession(spark);
            result = job.apply(spark);
        } catch (Throwable e) {
            thrown = e;
        }
        if (state == State.LIVE) {
            state = State.ENDED;
        }
    }

    private void awaitTurn() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (!turns.cameBack()) {
                for (Writer<?> other : race.writers()) {
                    if (other != this && turns.waitsForLockOf(other.turns)) {
                        throw stuck("waits for a Java lock that " + other.name + " holds. Real writers are separate"
                                + " processes, which such a lock cannot keep apart.");
                    }
                }
                if (System.nanoTime() - deadline > 0) {
                    throw stuck("did not finish its turn in " + PATIENCE.toSeconds() + " s.");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw stuck("was interrupted.");
        }
    }

    private RaceFailure stuck(String why) {
        return new RaceFailure(name + " " + why, race.transcript(), turns.whereItIs());
    }

    int stepsTaken() {
        return taken;
    }

    int commits() {
        return commits;
    }

    boolean awaitsCrash() {
        return crashPoint != null && state == State.LIVE;
    }

    void dispose() {
        if (driver != null && state != State.ENDED) {
            turns.kill();
        }
    }

    // What follows is called by the log store, on the writer's threads.

    static @Nullable Writer<?> running() {
        Turns.refuseTheDead();
        return running;
    }

    /** Returns whether this listing starts a new step. */
    synchronized boolean beginRead(Path table) {
        // Spark numbers its RDDs in order, so a gap shows that it has done some work since the last listing.
        boolean same = table.equals(lastRead) && nextRddId() == lastRddId + 1;
        if (!same) {
            beginStep();
        }
        lastRead = table;
        lastRddId = nextRddId();
        return !same;
    }

    synchronized void beginCommit() {
        beforeCommit = true;
        beginStep();
        beforeCommit = false;
        lastRead = null;
        crashIfAt(CrashPoint.before(commits + 1));
    }

    synchronized void endCommit() {
        crashIfAt(CrashPoint.after(++commits));
    }

    void record(Step step) {
        race.record(step);
    }

    String nameOf(Path table) {
        return (table.startsWith(race.folder()) ? race.folder().relativize(table) : table)
                .toString()
                .replace('\\', '/');
    }

    private void beginStep() {
        while (taken == allowed) {
            turns.giveBack();
        }
        taken++;
    }

    /** The thread stays parked until the race is over, so that none of its clean-up code runs. */
    private void crashIfAt(CrashPoint point) {
        if (point.equals(crashPoint)) {
            state = State.CRASHED;
            race.record(new Step.Crashed(name, point));
            turns.giveBack();
        }
    }

    private int nextRddId() {
        return JavaSparkContext.fromSparkContext(
                        Objects.requireNonNull(driver).session().sparkContext())
                .emptyRDD()
                .id();
    }
}

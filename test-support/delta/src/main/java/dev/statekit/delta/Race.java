package dev.statekit.delta;

import dev.statekit.harness.internals.report.Blame;
import dev.statekit.harness.local.LocalSpark;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;

/**
 * An empty folder for Delta tables, and writers that take turns on them. Only one writer runs at a time, and only when
 * told to, so a race goes the same way every time. One race runs at a time in a JVM.
 *
 * <pre>{@code
 * try (Race race = new Race()) {
 *     Writer<Long> a = race.writer("A", spark -> increment(spark, race.path("counter")));
 *     Writer<Long> b = race.writer("B", spark -> increment(spark, race.path("counter")));
 *     a.advance(1);
 *     b.finish();
 *     a.finish();
 *     if (a.result().equals(b.result())) throw race.failure("Both got the same number.");
 * }
 * }</pre>
 */
public final class Race implements AutoCloseable {
    private static final AtomicLong ALL_COMMITS = new AtomicLong();

    private final Path folder = LocalSpark.scratchFolder("race").toAbsolutePath();
    private final List<Step> steps = new CopyOnWriteArrayList<>();
    private final List<Writer<?>> writers = new ArrayList<>();

    /** A writer that ended well leaves its driver to the next, which saves reading each table's log again. */
    private final Deque<Driver> idle = new ArrayDeque<>();

    /** The place for a table or file of this name. */
    public String path(String name) {
        return folder.resolve(name).toString();
    }

    /** A writer that has not started. A name that is taken gets a number added. */
    public <T> Writer<T> writer(String name, Function<SparkSession, T> job) {
        String unique = name;
        for (int n = 2; writers.stream().map(Writer::name).anyMatch(unique::equals); n++) {
            unique = name + " #" + n;
        }
        Writer<T> writer = new Writer<>(this, unique, job);
        writers.add(writer);
        return writer;
    }

    /** Runs the writers to their ends, switching between them at steps that the seed picks. */
    public void interleave(long seed, List<? extends Writer<?>> rivals) {
        Random random = new Random(seed);
        List<Writer<?>> live = new ArrayList<>(rivals);
        while (!live.isEmpty()) {
            Writer<?> next = live.get(random.nextInt(live.size()));
            if (!next.advance(1 + random.nextInt(3))) {
                live.remove(next);
            }
        }
    }

    /** Runs code between turns, to set tables up or to look at them. It leaves no steps in the transcript. */
    public <T> T look(Function<SparkSession, T> code) {
        Driver driver = takeDriver();
        SparkSession.setActiveSession(driver.session());
        driver.swapCache();
        try {
            return code.apply(driver.session());
        } finally {
            driver.swapCache();
            release(driver);
        }
    }

    public Transcript transcript() {
        return new Transcript(steps);
    }

    /** An error to throw, which shows the steps so far under the problem. */
    public RaceFailure failure(String problem) {
        return new RaceFailure(problem, transcript(), null);
    }

    /** Ends the threads of writers that crashed or never finished. */
    @Override
    public void close() {
        writers.forEach(Writer::dispose);
    }

    /** How many commits all races of this JVM have seen, for a search whose races are made by its caller. */
    public static long allCommits() {
        return ALL_COMMITS.get();
    }

    /** Runs a search's trial. Whatever it throws is shown with the steps that led to it. */
    void attempt(Runnable trial) {
        try {
            trial.run();
        } catch (RaceFailure e) {
            throw e;
        } catch (AssertionError e) {
            throw new RaceFailure(Blame.messageOf(e).strip(), transcript(), e);
        } catch (Exception | StackOverflowError e) {
            throw new RaceFailure("The trial threw " + Blame.explain(e), transcript(), e);
        }
    }

    Path folder() {
        return folder;
    }

    List<Writer<?>> writers() {
        return writers;
    }

    void record(Step step) {
        steps.add(step);
        if (step instanceof Step.Committed) {
            ALL_COMMITS.incrementAndGet();
        }
    }

    Driver takeDriver() {
        return idle.isEmpty() ? new Driver() : idle.pop();
    }

    void release(Driver driver) {
        idle.push(driver);
    }
}

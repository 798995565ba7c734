package dev.statekit.harness.internals;

import org.apache.spark.SparkConf;
import org.apache.spark.util.Clock;
import org.apache.spark.util.SystemClock;
import org.jspecify.annotations.Nullable;

/**
 * A DStream clock that stands still while the job is down. On the system clock, a job that recovers first runs one batch
 * for every interval that it missed. There is one in a JVM, as there is one streaming context.
 *
 * <pre>{@code
 * ResumingClock.install(conf, Checkpoints.latestTime(folder).orElse(now));
 * }</pre>
 */
public final class ResumingClock implements Clock {
    private static final SystemClock SYSTEM = new SystemClock();

    private static long beginning;
    private static @Nullable Long behind;

    /** For Spark, which makes its clock by name. */
    public ResumingClock() {}

    /** The clock shows this time until Spark first waits for a batch, and runs from then on. */
    public static synchronized void install(SparkConf conf, long time) {
        conf.set("spark.streaming.clock", ResumingClock.class.getName());
        beginning = time;
        behind = null;
    }

    public static synchronized long now() {
        return behind == null ? beginning : SYSTEM.getTimeMillis() - behind;
    }

    /** Never ahead of the system clock, by which Spark dates the write-ahead log that it deletes by this one. */
    private static synchronized long run() {
        if (behind == null) {
            behind = Math.max(0, SYSTEM.getTimeMillis() - beginning);
        }
        return behind;
    }

    @Override
    public long getTimeMillis() {
        return now();
    }

    @Override
    public long nanoTime() {
        return SYSTEM.nanoTime();
    }

    @Override
    public long waitTillTime(long time) {
        long offset = run();
        return SYSTEM.waitTillTime(time + offset) - offset;
    }
}

package dev.statekit.workshop.grade;

import com.sun.management.OperatingSystemMXBean;
import dev.statekit.specs.check.Limits;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Sets time limits and the number of workers from how fast this machine is now, with whatever else it is running. */
final class Speed {
    /** On the machine of docs/performance.md, the slowest checks take about a tenth of these. */
    private static final Limits BASE = new Limits(Duration.ofSeconds(20), Duration.ofSeconds(240));

    /** What {@link #measure} takes there. */
    private static final double BASE_SECONDS = 0.2;

    /** The most that a worker's JVM takes, with some to spare. */
    private static final long WORKER_BYTES = 1800L << 20;

    private Speed() {}

    /** Spark plans its queries on one thread, so a submission gets a second JVM if there is a core and memory for it. */
    static int workers(int jobs) {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return Runtime.getRuntime().availableProcessors() >= 2 * jobs && memory >= 2L * jobs * WORKER_BYTES ? 2 : 1;
    }

    /** A job keeps two cores busy, so the limits also grow when the jobs have fewer than that each. */
    static Limits limits(int jobs, double scale) {
        double crowding = Math.max(1, 2.0 * jobs / Runtime.getRuntime().availableProcessors());
        return BASE.times(Math.max(1, measure() / BASE_SECONDS) * crowding * scale);
    }

    /** Long enough to feel a CPU quota, which throttles in tenths of a second. */
    private static double measure() {
        long start = System.nanoTime();
        Arrays.sort(new SplittableRandom(1).longs(2_000_000).toArray());
        return (System.nanoTime() - start) / 1e9;
    }
}

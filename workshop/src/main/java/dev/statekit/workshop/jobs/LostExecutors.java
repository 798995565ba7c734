package dev.statekit.workshop.jobs;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Spark computes again what a lost executor held, except a local checkpoint, which the numbering step takes. That
 * fails the job, and since the step is safe to repeat, the cure is to run it again.
 */
public final class LostExecutors {
    private static final int ATTEMPTS = 10;

    private LostExecutors() {}

    public static <T> T outlast(PrintWriter log, Callable<T> job) throws Exception {
        for (int attempt = 1; ; attempt++) {
            try {
                return job.call();
            } catch (Exception e) {
                if (attempt == ATTEMPTS || ExceptionUtils.stream(e).noneMatch(LostExecutors::isLostBlock)) {
                    throw e;
                }
                log.println("An executor was lost with rows that were being numbered. Trying again.");
            }
        }
    }

    /** The scheduler passes a task's error on as text. */
    private static boolean isLostBlock(Throwable cause) {
        return String.valueOf(cause.getMessage()).contains("CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND");
    }
}

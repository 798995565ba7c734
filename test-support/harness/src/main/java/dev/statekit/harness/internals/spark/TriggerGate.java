package dev.statekit.harness.internals.spark;

import java.util.concurrent.Semaphore;
import org.apache.spark.util.Clock;

/**
 * The clock of one run of a query. Spark waits on its clock between triggers, so this one holds the query there until
 * the harness asks for the next: no polling and no race, whatever the timeout mode.
 */
final class TriggerGate implements Clock {
    private final Semaphore wanted = new Semaphore(0);
    private final Semaphore finished = new Semaphore(0);
    private volatile long now;

    TriggerGate(long now) {
        this.now = now;
    }

    void open(long time) {
        now = time;
        wanted.release();
    }

    /** Ends the harness's wait, at the end of a trigger or of the query. */
    void finish() {
        finished.release();
    }

    void awaitFinish() throws InterruptedException {
        finished.acquire();
    }

    @Override
    public long getTimeMillis() {
        return now;
    }

    @Override
    public long nanoTime() {
        return now * 1_000_000;
    }

    @Override
    public long waitTillTime(long ignored) {
        finish();
        try {
            wanted.acquire();
        } catch (InterruptedException stopping) {
            // Spark marks the query as stopped before it interrupts, so returning ends the trigger loop.
            return now;
        }
        return now;
    }
}

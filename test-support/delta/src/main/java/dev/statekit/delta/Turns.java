package dev.statekit.delta;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Passes control back and forth between a test and one writer's threads. */
final class Turns {
    /** Threads whose writer is gone. Whatever they catch and try again, Delta does nothing more for them. */
    private static final Set<Thread> DEAD = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private static final ThreadLocal<Integer> REFUSALS = ThreadLocal.withInitial(() -> 0);
    private static final int MOST_REFUSALS = 20;

    private final Thread main;
    private final Semaphore toWriter = new Semaphore(0);
    private final Semaphore toTest = new Semaphore(0);

    /** The thread that last gave up the turn. In a streaming query it is the query's own, not the main one. */
    private volatile Thread parked;

    private static final class Killed extends Error {
        private static final long serialVersionUID = 1L;

        Killed() {
            super("This writer was killed by the test", null, false, false);
        }
    }

    Turns(String name, Runnable body) {
        main = new Thread(
                () -> {
                    try {
                        body.run();
                    } finally {
                        toTest.release();
                    }
                },
                "writer " + name);
        main.setDaemon(true);
        parked = main;
    }

    static void refuseTheDead() {
        if (DEAD.contains(Thread.currentThread())) {
            REFUSALS.set(REFUSALS.get() + 1);
            // Code that catches everything and tries again would otherwise spin for ever.
            while (REFUSALS.get() > MOST_REFUSALS) {
                Thread.interrupted();
                LockSupport.park();
            }
            throw new Killed();
        }
    }

    /** Called by the test: lets the writer run. */
    void give() {
        if (main.getState() == Thread.State.NEW) {
            main.start();
        } else {
            toWriter.release();
        }
    }

    /** Called by the test: whether the turn came back within a moment. */
    boolean cameBack() throws InterruptedException {
        return toTest.tryAcquire(100, TimeUnit.MILLISECONDS);
    }

    /** Called by the writer: waits for its next turn. Spark interrupts a query that is started a second time. */
    void giveBack() {
        parked = Thread.currentThread();
        toTest.release();
        try {
            toWriter.acquire();
        } catch (InterruptedException e) {
            DEAD.add(Thread.currentThread());
        }
        refuseTheDead();
    }

    boolean waitsForLockOf(Turns other) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(main.getId());
        return info != null && info.getLockOwnerId() == other.parked.getId();
    }

    Throwable whereItIs() {
        Throwable here = new IllegalStateException("The writer was here");
        here.setStackTrace(main.getStackTrace());
        return here;
    }

    void kill() {
        DEAD.add(main);
        DEAD.add(parked);
        parked.interrupt();
        try {
            main.join(TimeUnit.SECONDS.toMillis(2));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        main.interrupt();
    }
}

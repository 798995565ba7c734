package dev.statekit.workshop.run;

import dev.statekit.harness.internals.ResumingClock;
import dev.statekit.jobs.cli.BadInput;
import org.apache.spark.streaming.scheduler.StreamingListener;
import org.apache.spark.streaming.scheduler.StreamingListenerBatchCompleted;
import org.apache.spark.streaming.scheduler.StreamingListenerReceiverError;

/** Hears from a {@link LineReceiver} that no more will come, and waits for the batch that holds the last lines. */
final class InputWatch implements StreamingListener {
    private String message = "";
    private long endedAt = Long.MAX_VALUE;
    private long latestBatch;

    @Override
    public synchronized void onReceiverError(StreamingListenerReceiverError error) {
        if (message.isEmpty()) {
            message = error.receiverInfo().lastErrorMessage();
            boolean hasRead = message.equals(LineReceiver.ENDED) || message.startsWith(LineReceiver.UNREADABLE);
            endedAt = hasRead ? ResumingClock.now() : Long.MIN_VALUE;
        }
    }

    @Override
    public synchronized void onBatchCompleted(StreamingListenerBatchCompleted batch) {
        latestBatch = batch.batchInfo().batchTime().milliseconds();
    }

    /** Whether all the input is counted. Throws instead if the input ended badly. */
    synchronized boolean isDone() {
        if (latestBatch <= endedAt) {
            return false;
        }
        if (message.equals(LineReceiver.ENDED)) {
            return true;
        }
        boolean input = message.startsWith(LineReceiver.UNREADABLE) || message.startsWith(LineReceiver.UNREACHABLE);
        throw input ? new BadInput(message) : new IllegalStateException(message);
    }
}

package dev.statekit.harness.job;

/**
 * Which clock fires a job's timeouts.
 *
 * <pre>{@code
 * job.eventTime("at", ofSeconds(10)).timeouts(Timeouts.NONE); // a watermark, but no late row is dropped
 * }</pre>
 */
public enum Timeouts {
    NONE,
    PROCESSING_TIME,
    EVENT_TIME
}

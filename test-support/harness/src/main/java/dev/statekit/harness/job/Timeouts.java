package dev.statekit.harness.job;

import org.apache.spark.sql.streaming.GroupStateTimeout;
import org.apache.spark.sql.streaming.TimeMode;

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
    EVENT_TIME;

    public TimeMode forProcessor() {
        return switch (this) {
            case NONE -> TimeMode.None();
            case PROCESSING_TIME -> TimeMode.ProcessingTime();
            case EVENT_TIME -> TimeMode.EventTime();
        };
    }

    public GroupStateTimeout forGroups() {
        return switch (this) {
            case NONE -> GroupStateTimeout.NoTimeout();
            case PROCESSING_TIME -> GroupStateTimeout.ProcessingTimeTimeout();
            case EVENT_TIME -> GroupStateTimeout.EventTimeTimeout();
        };
    }
}

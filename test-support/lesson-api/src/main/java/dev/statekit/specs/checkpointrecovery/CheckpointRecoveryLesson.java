package dev.statekit.specs.checkpointrecovery;

import org.apache.spark.streaming.api.java.JavaStreamingContext;

/** What an answer to lesson 04 supplies. */
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public interface CheckpointRecoveryLesson {
    /** Called each time that the program starts. Returns the job's context, not yet started. */
    JavaStreamingContext open(JobSetup setup);
}

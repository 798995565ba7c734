/** The job that streams a Kafka topic into a Delta table. */
@NullMarked
package dev.statekit.jobs.pipeline;

import org.jspecify.annotations.NullMarked;

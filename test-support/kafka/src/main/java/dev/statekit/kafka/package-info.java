/** A real Kafka broker for tests: in this process, in a container, or at a given address. */
@NullMarked
package dev.statekit.kafka;

import org.jspecify.annotations.NullMarked;

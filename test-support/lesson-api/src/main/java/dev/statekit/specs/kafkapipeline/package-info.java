/** Lesson 13: from Kafka, through ordered chains and gapless numbers, to Delta. */
@NullMarked
package dev.statekit.specs.kafkapipeline;

import org.jspecify.annotations.NullMarked;

/** Lesson 04, a context that recovers from its checkpoint. */
@NullMarked
package dev.statekit.specs.checkpointrecovery;

import org.jspecify.annotations.NullMarked;

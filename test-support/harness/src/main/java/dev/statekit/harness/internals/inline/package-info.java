/** A streaming query's batch loop and state stores in memory, around Spark's own operators. */
@NullMarked
package dev.statekit.harness.internals.inline;

import org.jspecify.annotations.NullMarked;

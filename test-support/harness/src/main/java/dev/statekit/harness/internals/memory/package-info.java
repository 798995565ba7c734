/** Calls a bare state function directly, with no Spark session. It is stricter than Spark, never kinder. */
@NullMarked
package dev.statekit.harness.internals.memory;

import org.jspecify.annotations.NullMarked;

/** The in-memory engine. It runs the state function alone, and is stricter than Spark, never kinder. */
@NullMarked
package dev.statekit.harness.memory;

import org.jspecify.annotations.NullMarked;

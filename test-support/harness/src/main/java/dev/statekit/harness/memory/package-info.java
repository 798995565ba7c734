/** The in-memory engine. */
@NullMarked
package dev.statekit.harness.memory;

import org.jspecify.annotations.NullMarked;

/** Lesson 06: a chain ID and a running count for each event, at once. */
@NullMarked
package dev.statekit.specs.chainids;

import org.jspecify.annotations.NullMarked;

/** Lesson 08: chains in event-time order. Lesson 09 meets the same contract. */
@NullMarked
package dev.statekit.specs.orderedchains;

import org.jspecify.annotations.NullMarked;

/** Lesson 12: a Delta table of keys and chain IDs, reconciled when an event links two keys. */
@NullMarked
package dev.statekit.specs.mergingchains;

import org.jspecify.annotations.NullMarked;

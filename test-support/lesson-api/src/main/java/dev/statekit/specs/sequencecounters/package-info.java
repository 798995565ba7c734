/** Lesson 10: numbers that continue across runs, with the counter in a view, a file and a Delta table. */
@NullMarked
package dev.statekit.specs.sequencecounters;

import org.jspecify.annotations.NullMarked;

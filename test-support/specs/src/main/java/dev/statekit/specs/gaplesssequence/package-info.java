/** Lesson 11: a gapless sequence in a Delta table that survives crashes, repeats and rivals. */
@NullMarked
package dev.statekit.specs.gaplesssequence;

import org.jspecify.annotations.NullMarked;

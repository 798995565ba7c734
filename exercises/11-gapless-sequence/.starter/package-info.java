/** An answer to lesson 11. */
@NullMarked
package dev.statekit.lessons.gaplesssequence;

import org.jspecify.annotations.NullMarked;

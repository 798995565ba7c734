/** The step that numbers rows, as lessons and commands share it. */
@NullMarked
package dev.statekit.specs.sequence;

import org.jspecify.annotations.NullMarked;

/** Lesson 05, login sessions with mapWithState. */
@NullMarked
package dev.statekit.specs.loginsessions;

import org.jspecify.annotations.NullMarked;

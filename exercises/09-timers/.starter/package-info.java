/** An answer to lesson 09. */
@NullMarked
package dev.statekit.lessons.timers;

import org.jspecify.annotations.NullMarked;

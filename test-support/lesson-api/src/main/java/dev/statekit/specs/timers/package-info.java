/** Lesson 09: ordered chains again with transformWithState, and state that expires. */
@NullMarked
package dev.statekit.specs.timers;

import org.jspecify.annotations.NullMarked;

/** An answer to lesson 10. */
@NullMarked
package dev.statekit.lessons.sequencecounters;

import org.jspecify.annotations.NullMarked;

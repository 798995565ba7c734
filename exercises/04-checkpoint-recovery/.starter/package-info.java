/** An answer to lesson 04. */
@NullMarked
package dev.statekit.lessons.checkpointrecovery;

import org.jspecify.annotations.NullMarked;

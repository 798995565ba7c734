/** An answer to lesson 06. */
@NullMarked
package dev.statekit.lessons.chainids;

import org.jspecify.annotations.NullMarked;

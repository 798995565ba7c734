/** An answer to lesson 12. */
@NullMarked
package dev.statekit.lessons.mergingchains;

import org.jspecify.annotations.NullMarked;

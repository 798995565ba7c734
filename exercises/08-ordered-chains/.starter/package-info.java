/** An answer to lesson 08. */
@NullMarked
package dev.statekit.lessons.orderedchains;

import org.jspecify.annotations.NullMarked;

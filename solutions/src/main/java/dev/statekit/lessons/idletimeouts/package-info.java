/** An answer to lesson 07. */
@NullMarked
package dev.statekit.lessons.idletimeouts;

import org.jspecify.annotations.NullMarked;

/** The list of lessons. It stands above them, as they stand above {@code check}. */
@NullMarked
package dev.statekit.specs.course;

import org.jspecify.annotations.NullMarked;

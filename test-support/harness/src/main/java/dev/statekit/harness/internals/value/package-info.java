/** Compares, measures and prints values of any type by their content. */
@NullMarked
package dev.statekit.harness.internals.value;

import org.jspecify.annotations.NullMarked;

/** Stores values as their Spark encoders would. */
@NullMarked
package dev.statekit.harness.internals.codec;

import org.jspecify.annotations.NullMarked;

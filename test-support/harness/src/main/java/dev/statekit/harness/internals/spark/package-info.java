/** Drives a real query or streaming context, through classes that Spark does not make public. */
@NullMarked
package dev.statekit.harness.internals.spark;

import org.jspecify.annotations.NullMarked;

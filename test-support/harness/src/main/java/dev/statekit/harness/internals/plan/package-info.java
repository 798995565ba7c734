/** Reads a query's plan, and runs Spark's own operators in the calling thread, with no scheduler, shuffle or file. */
@NullMarked
package dev.statekit.harness.internals.plan;

import org.jspecify.annotations.NullMarked;

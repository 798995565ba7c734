/** The real-Spark engine. It runs the whole wiring, and packs many scenarios into one query. */
@NullMarked
package dev.statekit.harness.spark;

import org.jspecify.annotations.NullMarked;

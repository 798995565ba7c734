/** Benchmarks, each measured beside its baseline in the same run. */
@NullMarked
package dev.statekit.bench;

import org.jspecify.annotations.NullMarked;

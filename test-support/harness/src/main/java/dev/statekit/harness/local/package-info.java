/** Spark on one machine: bound to loopback, logging to a file, on a file system that needs no native code. */
@NullMarked
package dev.statekit.harness.local;

import org.jspecify.annotations.NullMarked;

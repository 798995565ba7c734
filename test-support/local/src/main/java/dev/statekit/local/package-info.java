/** Spark on a plain local disk: the file system, exclusive commits, the log and shared settings. */
@NullMarked
package dev.statekit.local;

import org.jspecify.annotations.NullMarked;

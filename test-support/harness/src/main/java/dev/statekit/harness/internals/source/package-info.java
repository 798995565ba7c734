/** Writes values as Java source, for a failure's scenario to be pasted into a test. */
@NullMarked
package dev.statekit.harness.internals.source;

import org.jspecify.annotations.NullMarked;

/** Every use of Spark's non-public classes, so that a Spark upgrade touches one package. Not for users. */
@NullMarked
package dev.statekit.harness.internals;

import org.jspecify.annotations.NullMarked;

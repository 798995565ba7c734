/** The type that both engines have. */
@NullMarked
package dev.statekit.harness.engine;

import org.jspecify.annotations.NullMarked;

/** Ready-made properties and assertions that hold for any job. */
@NullMarked
package dev.statekit.harness.rules;

import org.jspecify.annotations.NullMarked;

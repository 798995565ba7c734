/** How a rule tells a search what it needs, and whether that happened. */
@NullMarked
package dev.statekit.harness.internals.evidence;

import org.jspecify.annotations.NullMarked;

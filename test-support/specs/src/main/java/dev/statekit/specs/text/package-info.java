/** Awkward text for the checks that do not play scenarios. */
@NullMarked
package dev.statekit.specs.text;

import org.jspecify.annotations.NullMarked;

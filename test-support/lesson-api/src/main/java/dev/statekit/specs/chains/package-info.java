/** The events, rows and ID rule that the chain lessons share. */
@NullMarked
package dev.statekit.specs.chains;

import org.jspecify.annotations.NullMarked;

/** The model of running totals that lessons 02 to 04 share. */
@NullMarked
package dev.statekit.specs.totals;

import org.jspecify.annotations.NullMarked;

/** Tries on this machine each thing that the lessons need. */
@NullMarked
package dev.statekit.workshop.doctor;

import org.jspecify.annotations.NullMarked;

/** The learners' copy of the course. */
@NullMarked
package dev.statekit.workshop.handout;

import org.jspecify.annotations.NullMarked;

/** The commands of a learner's loop. */
@NullMarked
package dev.statekit.workshop.learn;

import org.jspecify.annotations.NullMarked;

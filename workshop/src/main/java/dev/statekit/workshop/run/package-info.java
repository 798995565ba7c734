/** The commands that run the lessons' answers as real jobs. */
@NullMarked
package dev.statekit.workshop.run;

import org.jspecify.annotations.NullMarked;

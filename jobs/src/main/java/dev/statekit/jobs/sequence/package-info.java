/** The sequence job. */
@NullMarked
package dev.statekit.jobs.sequence;

import org.jspecify.annotations.NullMarked;

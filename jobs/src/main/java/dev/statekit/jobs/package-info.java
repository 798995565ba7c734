/**
 * The jobs as a cluster runs them. Whatever they refer to goes into their jar, so they know nothing of the kit's
 * commands.
 */
@NullMarked
package dev.statekit.jobs;

import org.jspecify.annotations.NullMarked;

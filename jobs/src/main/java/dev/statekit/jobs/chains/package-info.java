/** The chain-ids job. */
@NullMarked
package dev.statekit.jobs.chains;

import org.jspecify.annotations.NullMarked;

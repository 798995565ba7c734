/** What every command shares: reading arguments and refusing bad input. */
@NullMarked
package dev.statekit.jobs.cli;

import org.jspecify.annotations.NullMarked;

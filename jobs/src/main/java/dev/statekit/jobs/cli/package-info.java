/** What every command shares: reading arguments, refusing bad input and writing whole files. */
@NullMarked
package dev.statekit.jobs.cli;

import org.jspecify.annotations.NullMarked;

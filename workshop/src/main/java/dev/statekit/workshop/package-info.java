/** The {@code kit} command: its entry point, and the errors that decide its exit code. */
@NullMarked
package dev.statekit.workshop;

import org.jspecify.annotations.NullMarked;

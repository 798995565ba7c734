/**
 * Runs any code that writes to Delta one step at a time, so that a test can crash it at a commit or let a rival in
 * between two steps.
 */
@NullMarked
package dev.statekit.delta;

import org.jspecify.annotations.NullMarked;

/** What happens to a job, as an immutable value: batches, moves of the clock, restarts and replays. */
@NullMarked
package dev.statekit.harness.scenario;

import org.jspecify.annotations.NullMarked;

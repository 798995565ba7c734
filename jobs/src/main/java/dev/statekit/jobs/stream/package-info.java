/** What the streaming jobs share: their options, the ties between a checkpoint and its tables, and the watch. */
@NullMarked
package dev.statekit.jobs.stream;

import org.jspecify.annotations.NullMarked;

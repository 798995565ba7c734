/** What all jobs share: how they get their answers and their Spark, and where they may write. */
@NullMarked
package dev.statekit.jobs.launch;

import org.jspecify.annotations.NullMarked;

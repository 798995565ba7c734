/** The only classes of the jobs that use what Spark does not publish. */
@NullMarked
package dev.statekit.jobs.internals;

import org.jspecify.annotations.NullMarked;

/** What the engines, rules and reports know of a job. */
@NullMarked
package dev.statekit.harness.internals.job;

import org.jspecify.annotations.NullMarked;

/** A broken rule as data, and as a report that fits on one screen. */
@NullMarked
package dev.statekit.harness.report;

import org.jspecify.annotations.NullMarked;

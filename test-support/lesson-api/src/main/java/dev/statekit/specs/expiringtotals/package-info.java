/** Lesson 03, totals that leave state when idle. */
@NullMarked
package dev.statekit.specs.expiringtotals;

import org.jspecify.annotations.NullMarked;

/** Lesson 02, running totals with updateStateByKey. */
@NullMarked
package dev.statekit.specs.runningtotals;

import org.jspecify.annotations.NullMarked;

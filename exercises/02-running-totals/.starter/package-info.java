/** An answer to lesson 02. */
@NullMarked
package dev.statekit.lessons.runningtotals;

import org.jspecify.annotations.NullMarked;

/** An answer to lesson 03. */
@NullMarked
package dev.statekit.lessons.expiringtotals;

import org.jspecify.annotations.NullMarked;

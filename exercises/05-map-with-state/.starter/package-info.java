/** An answer to lesson 05. */
@NullMarked
package dev.statekit.lessons.loginsessions;

import org.jspecify.annotations.NullMarked;

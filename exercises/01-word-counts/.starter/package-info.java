/** An answer to lesson 01. */
@NullMarked
package dev.statekit.lessons.wordcounts;

import org.jspecify.annotations.NullMarked;

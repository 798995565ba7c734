/** Lesson 01, words counted in each batch of a DStream. */
@NullMarked
package dev.statekit.specs.wordcounts;

import org.jspecify.annotations.NullMarked;

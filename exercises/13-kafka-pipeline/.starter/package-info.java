/** An answer to lesson 13. */
@NullMarked
package dev.statekit.lessons.kafkapipeline;

import org.jspecify.annotations.NullMarked;

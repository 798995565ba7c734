/** Random histories of runs, repeats, crashes and rivals, drawn by jqwik. */
@NullMarked
package dev.statekit.delta.generate;

import org.jspecify.annotations.NullMarked;

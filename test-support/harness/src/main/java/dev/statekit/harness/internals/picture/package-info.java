/** Traces and failures as SVG, with no script, style sheet or outside resource. */
@NullMarked
package dev.statekit.harness.internals.picture;

import org.jspecify.annotations.NullMarked;

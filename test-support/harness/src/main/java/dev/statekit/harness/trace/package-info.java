/** What an engine saw: each batch's output, watermark, late rows and state. */
@NullMarked
package dev.statekit.harness.trace;

import org.jspecify.annotations.NullMarked;

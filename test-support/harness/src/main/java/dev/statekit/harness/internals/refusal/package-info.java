/** What the harness will not or cannot do, told apart from a fault of the job. */
@NullMarked
package dev.statekit.harness.internals.refusal;

import org.jspecify.annotations.NullMarked;

/** Descriptions of the code under test, complete enough for either engine to run it. */
@NullMarked
package dev.statekit.harness.job;

import org.jspecify.annotations.NullMarked;

/** What the two engines share: the walk through a scenario's steps. */
@NullMarked
package dev.statekit.harness.engine;

import org.jspecify.annotations.NullMarked;

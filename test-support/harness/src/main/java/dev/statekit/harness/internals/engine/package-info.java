/** What the engines share: the walk through a scenario's steps. */
@NullMarked
package dev.statekit.harness.internals.engine;

import org.jspecify.annotations.NullMarked;

/** A user's code as executors get it: a new copy for each task, and no static field kept across a restart. */
@NullMarked
package dev.statekit.harness.internals.code;

import org.jspecify.annotations.NullMarked;

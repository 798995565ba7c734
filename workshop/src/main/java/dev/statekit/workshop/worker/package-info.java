/** Compiles an answer and runs its checks, here or in a child JVM that the answer cannot take the kit down with. */
@NullMarked
package dev.statekit.workshop.worker;

import org.jspecify.annotations.NullMarked;

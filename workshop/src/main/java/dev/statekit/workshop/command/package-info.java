/** What the commands are built from: their base class, and the JVMs and Maven that they start. */
@NullMarked
package dev.statekit.workshop.command;

import org.jspecify.annotations.NullMarked;

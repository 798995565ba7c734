/** Lesson 07: chains that close on a processing-time timeout. */
@NullMarked
package dev.statekit.specs.idletimeouts;

import org.jspecify.annotations.NullMarked;

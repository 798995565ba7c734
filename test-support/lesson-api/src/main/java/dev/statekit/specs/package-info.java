/** What a starter needs from the course. */
@NullMarked
package dev.statekit.specs;

import org.jspecify.annotations.NullMarked;

/** How a lesson's weighted checks are declared and run, by JUnit and by the kit alike. */
@NullMarked
package dev.statekit.specs.check;

import org.jspecify.annotations.NullMarked;

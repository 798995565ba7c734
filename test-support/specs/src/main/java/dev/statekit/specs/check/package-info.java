/** What a lesson is, where its files are, and how JUnit and the kit alike run its checks and record progress. */
@NullMarked
package dev.statekit.specs.check;

import org.jspecify.annotations.NullMarked;

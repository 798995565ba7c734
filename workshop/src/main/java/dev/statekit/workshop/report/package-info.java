/** The files that the grader writes. A learner's text stays text in every one. */
@NullMarked
package dev.statekit.workshop.report;

import org.jspecify.annotations.NullMarked;

/** The list of lessons, where their files are, and a learner's progress. */
@NullMarked
package dev.statekit.specs.course;

import org.jspecify.annotations.NullMarked;

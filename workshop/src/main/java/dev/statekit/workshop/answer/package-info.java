/** Answers as source: the learner's, the reference and its known mistakes, and compiling and replacing them. */
@NullMarked
package dev.statekit.workshop.answer;

import org.jspecify.annotations.NullMarked;

package dev.statekit.workshop.worker;

import dev.statekit.specs.check.Verdict;

/**
 * A check that has finished.
 *
 * @param picture of a failure: its SVG when grading, otherwise the line that names its file; empty if there is none
 */
public record Checked(Verdict verdict, String picture, long millis) {}

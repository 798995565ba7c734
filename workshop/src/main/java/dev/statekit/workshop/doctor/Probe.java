package dev.statekit.workshop.doctor;

import java.util.concurrent.Callable;

/**
 * One thing that the lessons need.
 *
 * @param neededBy what cannot run without it
 * @param advice what to try when the failure's cause is not a known one
 * @param trial does the real thing, and returns a few words on what it found
 */
record Probe(String name, String neededBy, String advice, Callable<String> trial) {}

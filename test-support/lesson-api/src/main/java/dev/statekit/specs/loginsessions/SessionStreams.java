package dev.statekit.specs.loginsessions;

import org.apache.spark.streaming.api.java.JavaDStream;

/**
 * The two results of lesson 05.
 *
 * @param ended each session once, when it is known to be over
 * @param open in every batch, the whole table of open sessions
 */
public record SessionStreams(JavaDStream<Session> ended, JavaDStream<Session> open) {}

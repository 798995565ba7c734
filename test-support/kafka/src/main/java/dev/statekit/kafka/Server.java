package dev.statekit.kafka;

/**
 * Where a broker listens, and how to stop it.
 *
 * @param stop does nothing for a broker that someone else started
 */
record Server(String address, Runnable stop) {}

package dev.statekit.specs.sequencecounters;

/** The last number given out, kept somewhere outside this object. */
public interface Counter {
    /** Creates the counter with this value, unless it exists. Every run calls this first. */
    void init(long start);

    long read();

    void write(long last);
}

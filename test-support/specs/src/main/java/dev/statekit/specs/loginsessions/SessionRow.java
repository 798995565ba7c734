package dev.statekit.specs.loginsessions;

import java.io.Serializable;

/** A row of either result, so that one trace can hold both. */
record SessionRow(boolean ended, Session session) implements Serializable {
    @Override
    public String toString() {
        return (ended ? "ended: " : "open: ") + session;
    }
}

package dev.statekit.specs.loginsessions;

import java.io.Serializable;

/** A user who is logged in opens a page. Its time is that of its batch. */
public record Visit(String user, String page) implements Serializable {
    @Override
    public String toString() {
        return user + " " + page;
    }
}

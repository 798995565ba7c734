package com.example;

import dev.statekit.harness.generate.Draft;
import java.time.Instant;

/** A visit to a page. */
public class Click {
    private String id;
    private String page;
    private Instant at;

    public Click() {}

    public Click(String id, String page, Instant at) {
        this.id = id;
        this.page = page;
        this.at = at;
    }

    public static Click from(Draft draft) {
        return new Click(draft.id(), draft.key(), draft.time());
    }

    public String getId() {
        return id;
    }

    public void setId(String id) {
        this.id = id;
    }

    public String getPage() {
        return page;
    }

    public void setPage(String page) {
        this.page = page;
    }

    public Instant getAt() {
        return at;
    }

    public void setAt(Instant at) {
        this.at = at;
    }
}

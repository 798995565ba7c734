package com.example;

import dev.statekit.harness.generate.Draft;
import java.time.Instant;

/** An advert that was shown for a page. */
public class Advert {
    private String target;
    private Instant shown;

    public Advert() {}

    public Advert(String target, Instant shown) {
        this.target = target;
        this.shown = shown;
    }

    public static Advert from(Draft draft) {
        return new Advert(draft.key(), draft.time());
    }

    public String getTarget() {
        return target;
    }

    public void setTarget(String target) {
        this.target = target;
    }

    public Instant getShown() {
        return shown;
    }

    public void setShown(Instant shown) {
        this.shown = shown;
    }
}

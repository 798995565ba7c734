package dev.statekit.harness;

import dev.statekit.harness.generate.Draft;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The event of these tests. Its action tells an awkward function what to do. */
public final class Ping implements Serializable {
    private static final long serialVersionUID = 1L;

    private String key = "";
    private String id = "";
    private Instant at = Instant.EPOCH;
    private int action;

    /** For Spark, which then calls the setters. */
    public Ping() {}

    public Ping(String key, String id, Instant at, int action) {
        this.key = key;
        this.id = id;
        this.at = at;
        this.action = action;
    }

    static Ping of(Draft draft) {
        return new Ping(draft.key(), draft.id(), draft.time(), draft.roll());
    }

    static Ping at(String key, double second) {
        return new Ping(key, key + second, Scenario.START.plusMillis(Math.round(second * 1000)), 0);
    }

    long millis() {
        return at.toEpochMilli();
    }

    public String getKey() {
        return key;
    }

    public void setKey(String key) {
        this.key = key;
    }

    public String getId() {
        return id;
    }

    public void setId(String id) {
        this.id = id;
    }

    public Instant getAt() {
        return at;
    }

    public void setAt(Instant at) {
        this.at = at;
    }

    public int getAction() {
        return action;
    }

    public void setAction(int action) {
        this.action = action;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ping that
                && Objects.equals(key, that.key)
                && Objects.equals(id, that.id)
                && Objects.equals(at, that.at)
                && action == that.action;
    }

    @Override
    public int hashCode() {
        return Objects.hash(key, id, at, action);
    }

    @Override
    public String toString() {
        return id + " " + key + "@" + Times.show(at) + " action " + action;
    }
}

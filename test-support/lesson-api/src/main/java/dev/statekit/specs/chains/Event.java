package dev.statekit.specs.chains;

import dev.statekit.specs.ShortTime;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that happened to a key. No two events share an ID; a redelivery is an equal copy. */
public final class Event implements Serializable {
    private static final long serialVersionUID = 1L;

    private String key = "";
    private String id = "";
    private String type = "";
    private Instant at = Instant.EPOCH;

    /** For Spark, which then calls the setters. */
    public Event() {}

    public Event(String key, String id, String type, Instant at) {
        this.key = key;
        this.id = id;
        this.type = type;
        this.at = at;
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

    public String getType() {
        return type;
    }

    public void setType(String type) {
        this.type = type;
    }

    public Instant getAt() {
        return at;
    }

    public void setAt(Instant at) {
        this.at = at;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Event that
                && Objects.equals(key, that.key)
                && Objects.equals(id, that.id)
                && Objects.equals(type, that.type)
                && Objects.equals(at, that.at);
    }

    @Override
    public int hashCode() {
        return Objects.hash(key, id, type, at);
    }

    @Override
    public String toString() {
        return id + " " + key + "@" + ShortTime.of(at);
    }
}

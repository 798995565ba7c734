package dev.statekit.specs.chains;

import dev.statekit.specs.ShortTime;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An event, with its chain and its position in it, counted from 1. */
public final class ChainedEvent implements Serializable {
    private static final long serialVersionUID = 1L;

    private String key = "";
    private String id = "";
    private String type = "";
    private Instant at = Instant.EPOCH;
    private String chainId = "";
    private long position;

    /** For Spark, which then calls the setters. */
    public ChainedEvent() {}

    public ChainedEvent(String key, String id, String type, Instant at, String chainId, long position) {
        this.key = key;
        this.id = id;
        this.type = type;
        this.at = at;
        this.chainId = chainId;
        this.position = position;
    }

    public static ChainedEvent of(Event event, String chainId, long position) {
        return new ChainedEvent(event.getKey(), event.getId(), event.getType(), event.getAt(), chainId, position);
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

    public String getChainId() {
        return chainId;
    }

    public void setChainId(String chainId) {
        this.chainId = chainId;
    }

    public long getPosition() {
        return position;
    }

    public void setPosition(long position) {
        this.position = position;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChainedEvent that
                && Objects.equals(key, that.key)
                && Objects.equals(id, that.id)
                && Objects.equals(type, that.type)
                && Objects.equals(at, that.at)
                && Objects.equals(chainId, that.chainId)
                && position == that.position;
    }

    @Override
    public int hashCode() {
        return Objects.hash(key, id, type, at, chainId, position);
    }

    @Override
    public String toString() {
        return id + " " + key + "@" + ShortTime.of(at) + " is #" + position + " in chain " + chainId;
    }
}

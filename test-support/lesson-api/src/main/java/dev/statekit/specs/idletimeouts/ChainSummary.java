package dev.statekit.specs.idletimeouts;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A chain so far: how many events it has, and whether it has just closed. */
public final class ChainSummary implements Serializable {
    private static final long serialVersionUID = 1L;

    private String key = "";
    private String chainId = "";
    private long count;
    private boolean closed;

    /** For Spark, which then calls the setters. */
    public ChainSummary() {}

    public ChainSummary(String key, String chainId, long count, boolean closed) {
        this.key = key;
        this.chainId = chainId;
        this.count = count;
        this.closed = closed;
    }

    public String getKey() {
        return key;
    }

    public void setKey(String key) {
        this.key = key;
    }

    public String getChainId() {
        return chainId;
    }

    public void setChainId(String chainId) {
        this.chainId = chainId;
    }

    public long getCount() {
        return count;
    }

    public void setCount(long count) {
        this.count = count;
    }

    public boolean isClosed() {
        return closed;
    }

    public void setClosed(boolean closed) {
        this.closed = closed;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChainSummary that
                && Objects.equals(key, that.key)
                && Objects.equals(chainId, that.chainId)
                && count == that.count
                && closed == that.closed;
    }

    @Override
    public int hashCode() {
        return Objects.hash(key, chainId, count, closed);
    }

    @Override
    public String toString() {
        return "key " + key + ": " + count + (count == 1 ? " event, " : " events, ") + (closed ? "closed" : "open")
                + (chainId == null || chainId.isEmpty() ? "" : ", chain " + chainId);
    }
}

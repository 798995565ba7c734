package dev.statekit.specs.chainids;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An event of an order, with its chain and the count of the chain's events up to and including it. */
public final class OrderRow implements Serializable {
    private static final long serialVersionUID = 1L;

    private String order = "";
    private String eventId = "";
    private String chainId = "";
    private long count;

    /** For Spark, which then calls the setters. */
    public OrderRow() {}

    public OrderRow(String order, String eventId, String chainId, long count) {
        this.order = order;
        this.eventId = eventId;
        this.chainId = chainId;
        this.count = count;
    }

    public String getOrder() {
        return order;
    }

    public void setOrder(String order) {
        this.order = order;
    }

    public String getEventId() {
        return eventId;
    }

    public void setEventId(String eventId) {
        this.eventId = eventId;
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

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OrderRow that
                && Objects.equals(order, that.order)
                && Objects.equals(eventId, that.eventId)
                && Objects.equals(chainId, that.chainId)
                && count == that.count;
    }

    @Override
    public int hashCode() {
        return Objects.hash(order, eventId, chainId, count);
    }

    @Override
    public String toString() {
        return eventId + " is #" + count + " of order " + order
                + (chainId == null || chainId.isEmpty() ? "" : ", chain " + chainId);
    }
}

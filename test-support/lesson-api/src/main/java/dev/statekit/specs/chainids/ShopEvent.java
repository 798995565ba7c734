package dev.statekit.specs.chainids;

import dev.statekit.specs.ShortTime;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An event from one of three systems, each of which writes the order number into its reference in its own way. */
public final class ShopEvent implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The references shown are those of order 17. An order number holds only letters and digits. */
    public enum Type {
        /** {@code order-17}. */
        ORDER,
        /** {@code pay/17/2}, where 2 is the instalment. */
        PAYMENT,
        /** {@code 17@dock-3}. It closes the chain. */
        SHIPMENT
    }

    private String id = "";
    private Type type = Type.ORDER;
    private String reference = "";
    private Instant at = Instant.EPOCH;

    /** For Spark, which then calls the setters. */
    public ShopEvent() {}

    public ShopEvent(String id, Type type, String reference, Instant at) {
        this.id = id;
        this.type = type;
        this.reference = reference;
        this.at = at;
    }

    public String getId() {
        return id;
    }

    public void setId(String id) {
        this.id = id;
    }

    public Type getType() {
        return type;
    }

    public void setType(Type type) {
        this.type = type;
    }

    public String getReference() {
        return reference;
    }

    public void setReference(String reference) {
        this.reference = reference;
    }

    public Instant getAt() {
        return at;
    }

    public void setAt(Instant at) {
        this.at = at;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ShopEvent that
                && Objects.equals(id, that.id)
                && type == that.type
                && Objects.equals(reference, that.reference)
                && Objects.equals(at, that.at);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, type, reference, at);
    }

    @Override
    public String toString() {
        return id + " " + type + " " + reference + " at " + ShortTime.of(at);
    }
}

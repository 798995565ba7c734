package com.example;

import dev.statekit.harness.generate.Draft;
import dev.statekit.harness.scenario.Times;
import java.io.Serializable;
import java.time.Instant;

/** An event with no equals and no toString, as many have. */
public class Sale implements Serializable {
    private static final long serialVersionUID = 1L;

    private String shop;
    private String id;
    private Instant at;
    private double amount;

    public Sale() {}

    Sale(String shop, String id, Instant at, double amount) {
        this.shop = shop;
        this.id = id;
        this.at = at;
        this.amount = amount;
    }

    static Sale from(Draft draft) {
        return new Sale(draft.key(), draft.id(), draft.time(), draft.pick(0.1, 0.2, 0.3, -1.0));
    }

    static Sale of(String shop, long second, double amount) {
        return new Sale(shop, shop + second, Times.second(second), amount);
    }

    public String getShop() {
        return shop;
    }

    public void setShop(String shop) {
        this.shop = shop;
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

    public double getAmount() {
        return amount;
    }

    public void setAmount(double amount) {
        this.amount = amount;
    }
}

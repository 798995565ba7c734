package com.example;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;

/** A bean as teams write them: no equals, no toString, no constructor. */
public class Quote {
    private String product;
    private BigDecimal price;
    private Timestamp time;

    static Quote of(String product, int price, Instant time) {
        Quote quote = new Quote();
        quote.product = product;
        quote.price = BigDecimal.valueOf(price);
        quote.time = Timestamp.from(time);
        return quote;
    }

    public String getProduct() {
        return product;
    }

    public void setProduct(String product) {
        this.product = product;
    }

    public BigDecimal getPrice() {
        return price;
    }

    public void setPrice(BigDecimal price) {
        this.price = price;
    }

    public Timestamp getTime() {
        return time;
    }

    public void setTime(Timestamp time) {
        this.time = time;
    }
}

package com.example;

import java.math.BigDecimal;
import java.sql.Date;
import java.util.List;
import java.util.Map;

/** An event of awkward types, with a bean within it. */
public class Shipment {
    private String depot;
    private Date day;
    private float weight;
    private BigDecimal price;
    private Sale sale;
    private List<Sale> extras;
    private Map<String, Long> counts;
    private byte[] label;

    public String getDepot() {
        return depot;
    }

    public void setDepot(String depot) {
        this.depot = depot;
    }

    public Date getDay() {
        return day;
    }

    public void setDay(Date day) {
        this.day = day;
    }

    public float getWeight() {
        return weight;
    }

    public void setWeight(float weight) {
        this.weight = weight;
    }

    public BigDecimal getPrice() {
        return price;
    }

    public void setPrice(BigDecimal price) {
        this.price = price;
    }

    public Sale getSale() {
        return sale;
    }

    public void setSale(Sale sale) {
        this.sale = sale;
    }

    public List<Sale> getExtras() {
        return extras;
    }

    public void setExtras(List<Sale> extras) {
        this.extras = extras;
    }

    public Map<String, Long> getCounts() {
        return counts;
    }

    public void setCounts(Map<String, Long> counts) {
        this.counts = counts;
    }

    public byte[] getLabel() {
        return label;
    }

    public void setLabel(byte[] label) {
        this.label = label;
    }
}

package dev.statekit.specs.totals;

import java.io.Serializable;
import scala.Tuple2;

/** A sale, or with negative cents a refund. */
public record Sale(String merchant, long cents) implements Serializable {
    public Tuple2<String, Long> pair() {
        return new Tuple2<>(merchant, cents);
    }

    @Override
    public String toString() {
        return merchant + (cents < 0 ? " " : " +") + cents;
    }
}

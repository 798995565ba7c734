package dev.statekit.specs.totals;

import dev.statekit.harness.generate.Scenarios;
import java.io.Serializable;
import scala.Tuple2;

/** A sale, or with negative cents a refund. */
public record Sale(String merchant, long cents) implements Serializable {
    /** Amounts that cancel out, that an int cannot hold, and that a double would round. */
    public static Scenarios<Sale> scenarios() {
        return Scenarios.of(draft -> new Sale(
                        draft.key(),
                        draft.pick(1L, 2L, 0L, -1L, -2L, 250L, 2_000_000_000L, -5_000_000_000L, (1L << 53) + 1)))
                .withQuietSpells();
    }

    public Tuple2<String, Long> pair() {
        return new Tuple2<>(merchant, cents);
    }

    @Override
    public String toString() {
        return merchant + (cents < 0 ? " " : " +") + cents;
    }
}

package dev.statekit.specs.totals;

import dev.statekit.harness.generate.Scenarios;

/** Generates sales. */
public final class Sales {
    private Sales() {}

    /** Amounts that cancel out, that an int cannot hold, and that a double would round. */
    public static Scenarios<Sale> scenarios() {
        return Scenarios.of(draft -> new Sale(
                        draft.key(),
                        draft.pick(1L, 2L, 0L, -1L, -2L, 250L, 2_000_000_000L, -5_000_000_000L, (1L << 53) + 1)))
                .withQuietSpells();
    }
}

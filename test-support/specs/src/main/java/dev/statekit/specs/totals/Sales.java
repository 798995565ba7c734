package dev.statekit.specs.totals;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.specs.text.Crowd;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Generates sales. */
public final class Sales {
    private Sales() {}

    /** Amounts that cancel out, that an int cannot hold, and that a double would round. */
    public static Scenarios<Sale> scenarios() {
        return Scenarios.of(draft -> new Sale(
                        draft.key(),
                        draft.pick(1L, 2L, 0L, -1L, -2L, 250L, 2_000_000_000L, -5_000_000_000L, (1L << 53) + 1)))
                .keys(Text.ANY)
                .withQuietSpells();
    }

    /** The largest and the smallest total, each kept through an idle batch and then changed. */
    public static Scenario<Sale> extremes() {
        return Scenario.of(new Sale("a", Long.MAX_VALUE), new Sale("b", Long.MIN_VALUE))
                .thenBatch()
                .thenBatch(new Sale("a", -1), new Sale("b", 1));
    }

    /** More amounts for one key in one batch than a short can count. */
    public static Scenario<Sale> burst() {
        return Scenario.ofBatches(List.of(Collections.nCopies(Crowd.PAST_A_SHORT, new Sale("a", 3))));
    }

    /** These sales, then one for each of a crowd of merchants, and many equal ones for a single merchant. */
    public static Step<Sale> crowdAfter(Sale... first) {
        List<Sale> sales = new ArrayList<>(List.of(first));
        Crowd.keys(Crowd.PAST_A_CAP).forEach(merchant -> sales.add(new Sale(merchant, sales.size() % 5 - 2)));
        sales.addAll(Collections.nCopies(Crowd.PAST_A_SMALL_CAP, new Sale("busy", 3)));
        sales.add(new Sale("most", Long.MAX_VALUE));
        sales.add(new Sale("least", Long.MIN_VALUE));
        return new Step.Batch<>(sales);
    }
}

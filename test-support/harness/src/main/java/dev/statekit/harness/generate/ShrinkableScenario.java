package dev.statekit.harness.generate;

import dev.statekit.harness.generate.Traffic.Feature;
import dev.statekit.harness.job.EventTime;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Shrinks the drafts and makes the events anew, so that events of any type shrink. */
final class ShrinkableScenario<I> implements Shrinkable<Scenario<I>> {
    private final Scenario<Draft> drafts;
    private final Traffic traffic;
    private final Function<Draft, I> maker;

    ShrinkableScenario(Scenario<Draft> drafts, Traffic traffic, Function<Draft, I> maker) {
        this.drafts = drafts;
        this.traffic = traffic;
        this.maker = maker;
    }

    @Override
    public Scenario<I> value() {
        return drafts.map(maker);
    }

    @Override
    public Stream<Shrinkable<Scenario<I>>> shrink() {
        long[] weight = Simplifications.weight(drafts);
        return Simplifications.of(drafts)
                .filter(simpler -> Arrays.compare(Simplifications.weight(simpler), weight) < 0)
                .filter(simpler -> traffic.has(Feature.LATE_ROWS) || !hasLateRow(simpler))
                .map(simpler -> new ShrinkableScenario<>(simpler, traffic, maker));
    }

    @Override
    public ShrinkingDistance distance() {
        return ShrinkingDistance.of(Simplifications.weight(drafts));
    }

    private boolean hasLateRow(Scenario<Draft> scenario) {
        EventTime<Draft> time =
                new EventTime<>("time", Duration.ofMillis(traffic.lateness()), draft -> draft.millis() * 1000);
        long previous = 0;
        long watermark = 0;
        for (Step<Draft> step : scenario.steps()) {
            if (step instanceof Step.Batch<Draft> batch) {
                long lateUpTo = scenario.idleBatches() ? watermark : previous;
                if (batch.events().stream().anyMatch(draft -> time.isLate(draft, lateUpTo))) {
                    return true;
                }
                previous = watermark;
                watermark = time.watermarkAfter(watermark, batch.events());
            }
        }
        return false;
    }
}

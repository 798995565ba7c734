package dev.statekit.harness.generate;

import dev.statekit.harness.generate.Traffic.Feature;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Shrinks the sketches and makes the events anew, so that events of any type shrink. */
final class ShrinkableScenario<I> implements Shrinkable<Scenario<I>> {
    private final Scenario<Sketch> sketches;
    private final Traffic traffic;
    private final Function<Draft, I> maker;

    ShrinkableScenario(Scenario<Sketch> sketches, Traffic traffic, Function<Draft, I> maker) {
        this.sketches = sketches;
        this.traffic = traffic;
        this.maker = maker;
    }

    @Override
    public Scenario<I> value() {
        return sketches.map(sketch -> maker.apply(new Draft(sketch)));
    }

    @Override
    public Stream<Shrinkable<Scenario<I>>> shrink() {
        Scenario<Sketch> listed = withPicksListed();
        long[] weight = Simplifications.weight(listed);
        return Simplifications.of(listed)
                .filter(simpler -> Arrays.compare(Simplifications.weight(simpler), weight) < 0)
                .filter(simpler -> traffic.has(Feature.LATE_ROWS)
                        || IntStream.range(0, traffic.inputs()).noneMatch(input -> hasLateRow(simpler, input)))
                .map(simpler -> new ShrinkableScenario<>(simpler, traffic, maker));
    }

    @Override
    public ShrinkingDistance distance() {
        return ShrinkingDistance.of(Simplifications.weight(withPicksListed()));
    }

    private Scenario<Sketch> withPicksListed() {
        return sketches.map(sketch -> sketch.listingPicksOf(maker));
    }

    /** Judged in whole milliseconds, since a maker may drop the rest. */
    private boolean hasLateRow(Scenario<Sketch> scenario, int input) {
        long previous = 0;
        long watermark = 0;
        for (Step<Sketch> step : scenario.steps()) {
            if (step instanceof Step.Batch<Sketch> batch) {
                long lateUpTo = scenario.idleBatches() ? watermark : previous;
                previous = watermark;
                for (Sketch event : batch.events()) {
                    if (event.choice(0, traffic.inputs()) != input) {
                        continue;
                    }
                    if (event.millis() <= lateUpTo) {
                        return true;
                    }
                    watermark = Math.max(watermark, event.millis() - traffic.lateness());
                }
            }
        }
        return false;
    }
}

package dev.statekit.harness.generate;

import dev.statekit.harness.generate.Traffic.Feature;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/**
 * A long run in which each batch is like the one before, with new IDs on the same keys. It shrinks only in ways that keep
 * it so.
 *
 * @param slots the events of every batch, but for their IDs and times
 * @param step the time from batch to batch, in milliseconds
 */
record SteadyLoad<I>(Traffic traffic, Function<Draft, I> maker, List<Sketch> slots, int batches, long step)
        implements Shrinkable<Scenario<I>> {
    private static final int SLOTS = 12;
    private static final int FEWEST_BATCHES = 16;

    /** In one run so much time passes between batches that whatever ends has ended. In the other, the keys never rest. */
    static <I> List<Shrinkable<Scenario<I>>> draw(
            Traffic traffic, Function<Draft, I> maker, int batches, Random random) {
        List<Sketch> slots = new ArrayList<>();
        for (int input = 0; input < traffic.inputs(); input++) {
            for (int i = 0; i < SLOTS; i++) {
                // The maker's first pick goes through its choices, so that some events of each input pass a filter.
                List<Integer> picks = traffic.inputs() > 1 ? List.of(input, i) : List.of(i);
                String key = String.valueOf((char) ('a' + 3 * i / SLOTS));
                slots.add(new Sketch(key, "" + input + (char) ('a' + i), Scenario.START, i, random.nextLong(), picks));
            }
        }
        return List.of(
                new SteadyLoad<>(traffic, maker, slots, batches, longStep(traffic)),
                new SteadyLoad<>(traffic, maker, slots, batches, Math.max(1, memory(traffic) * 8 / batches)));
    }

    /** How long the job may rightly hold an event. */
    private static long memory(Traffic traffic) {
        return traffic.lateness() + Collections.max(traffic.boundaries());
    }

    private static long longStep(Traffic traffic) {
        return Math.max(4 * memory(traffic), Duration.ofDays(40).toMillis());
    }

    @Override
    public Scenario<I> value() {
        List<Step<I>> steps = new ArrayList<>();
        for (int n = 0; n < batches; n++) {
            // IDs of one length, so that they do not count as growth.
            String id = "e" + (1000 + n);
            Instant time = Scenario.START.plusMillis(n * step);
            steps.add(new Step.Batch<>(slots.stream()
                    .map(slot -> maker.apply(
                            new Draft(slot.named(slot.key(), id + slot.id()).at(time))))
                    .toList()));
            if (traffic.has(Feature.CLOCK_MOVES)) {
                steps.add(new Step.Wait<>(Duration.ofMillis(step)));
            }
        }
        return new Scenario<>(steps, true);
    }

    @Override
    public Stream<Shrinkable<Scenario<I>>> shrink() {
        Stream<Shrinkable<Scenario<I>>> shorter = batches > FEWEST_BATCHES && step == longStep(traffic)
                ? Stream.of(new SteadyLoad<>(traffic, maker, slots, FEWEST_BATCHES, step))
                : Stream.empty();
        return Stream.concat(
                shorter,
                slots.stream()
                        .filter(this::isSpare)
                        .map(gone -> new SteadyLoad<>(
                                traffic,
                                maker,
                                slots.stream()
                                        .filter(slot -> !slot.equals(gone))
                                        .toList(),
                                batches,
                                step)));
    }

    /** With one input silent the watermark would stand still, and any job's state would grow. */
    private boolean isSpare(Sketch slot) {
        int input = slot.choice(0, traffic.inputs());
        return slots.stream()
                        .filter(each -> each.choice(0, traffic.inputs()) == input)
                        .count()
                > 1;
    }

    @Override
    public ShrinkingDistance distance() {
        return ShrinkingDistance.of(batches, slots.size());
    }
}

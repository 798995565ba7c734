package dev.statekit.harness.generate;

import dev.statekit.harness.generate.Traffic.Feature;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * The part of a scenario that a pack shares: its steps, and for each batch the newest event time so far, which fixes
 * the watermark.
 *
 * @param plan a scenario whose batches each hold that time, or nothing while no event may come
 */
record Schedule(Scenario<Long> plan) {

    /** Each schedule leaves out a random part of the features, since one feature often hides the bugs of another. */
    static Schedule draw(Traffic traffic, Random random) {
        boolean restarts = traffic.has(Feature.RESTARTS) && random.nextBoolean();
        boolean replays = traffic.has(Feature.REPLAYS) && random.nextBoolean();
        boolean leaps = traffic.has(Feature.LEAPS) && random.nextInt(5) == 0;
        List<Step<Long>> steps = new ArrayList<>();
        long front = start(random);
        int batches = 1 + random.nextInt(traffic.mostBatches());
        if (random.nextInt(10) == 0) {
            steps.add(new Step.Batch<>(List.of()));
        }
        for (int batch = 0; batch < batches; batch++) {
            steps.add(new Step.Batch<>(List.of(front)));
            front = onAnEdge(
                    front, front + (random.nextInt(4) == 0 ? 0 : span(traffic, leaps, random)), traffic, random);
            while (random.nextInt(traffic.has(Feature.CLOCK_MOVES) ? 4 : 2) != 0 && steps.size() < 4 * batches) {
                int kind = random.nextInt(traffic.has(Feature.CLOCK_MOVES) ? 4 : 3);
                if (kind == 0 && restarts) {
                    steps.add(new Step.Restart<>());
                } else if (kind == 1 && replays) {
                    steps.add(new Step.Replay<>());
                } else if (kind >= 2 && traffic.has(Feature.CLOCK_MOVES)) {
                    steps.add(new Step.Wait<>(Duration.ofMillis(span(traffic, leaps, random))));
                }
            }
        }
        if (random.nextBoolean()) {
            end(traffic, front, steps);
        }
        return new Schedule(new Scenario<>(steps, !traffic.has(Feature.NO_IDLE_BATCHES) || random.nextBoolean()));
    }

    /**
     * A short schedule with every feature in it, for when one query must show them all: a replay and a restart while
     * state is live, and an end that makes everything time out. Two of its steps add up to a boundary, and one is 1 ms
     * longer than that.
     */
    static Schedule drawFull(Traffic traffic, Random random, boolean idleBatches) {
        if (traffic.has(Feature.QUIET_SPELLS)) {
            return drawLong(traffic, random);
        }
        List<Step<Long>> steps = new ArrayList<>();
        long front = start(random);
        boolean replayFirst = random.nextBoolean();
        long boundary = pick(traffic.boundaries(), random);
        long part = 1 + random.nextLong(Math.max(1, boundary - 1));
        long rest = Math.max(1, boundary - part);
        long last = span(traffic, traffic.has(Feature.LEAPS), random);
        long[] spans = {part, rest, boundary + 1, last};
        for (int batch = 0; batch < spans.length; batch++) {
            steps.add(new Step.Batch<>(List.of(front)));
            if (batch == (replayFirst ? 0 : 1) && traffic.has(Feature.REPLAYS)) {
                steps.add(new Step.Replay<>());
            }
            if (batch == (replayFirst ? 1 : 0) && traffic.has(Feature.RESTARTS)) {
                steps.add(new Step.Restart<>());
            }
            front = onAnEdge(front, front + spans[batch], traffic, random);
            if (traffic.has(Feature.CLOCK_MOVES)) {
                steps.add(new Step.Wait<>(Duration.ofMillis(spans[batch])));
            }
        }
        end(traffic, front, steps);
        return new Schedule(new Scenario<>(steps, idleBatches));
    }

    /**
     * Every batch that is allowed, one of them empty for the whole pack. One recovery comes in the first third and one
     * in the last, since a DStream recovers in another way once it has saved its state.
     */
    private static Schedule drawLong(Traffic traffic, Random random) {
        List<Step<Long>> steps = new ArrayList<>();
        long front = start(random);
        int batches = traffic.mostBatches();
        int early = 1 + random.nextInt(Math.max(1, batches / 3));
        int late = batches - 2 - random.nextInt(Math.max(1, batches / 3));
        int empty = 1 + random.nextInt(Math.max(1, batches - 2));
        boolean replayFirst = random.nextBoolean();
        for (int batch = 0; batch < batches; batch++) {
            steps.add(new Step.Batch<>(batch == empty ? List.of() : List.of(front)));
            front += span(traffic, false, random);
            if (batch == (replayFirst ? early : late) && traffic.has(Feature.REPLAYS)) {
                steps.add(new Step.Replay<>());
            }
            if (batch == (replayFirst ? late : early) && traffic.has(Feature.RESTARTS)) {
                steps.add(new Step.Restart<>());
            }
        }
        return new Schedule(new Scenario<>(steps, true));
    }

    /** A jump past every boundary, and a batch in which it takes effect. */
    private static void end(Traffic traffic, long front, List<Step<Long>> steps) {
        long far = traffic.lateness()
                + 2 * traffic.boundaries().stream().max(Long::compare).orElseThrow()
                + 1000;
        if (traffic.has(Feature.CLOCK_MOVES)) {
            steps.add(new Step.Wait<>(Duration.ofMillis(far)));
        }
        steps.add(new Step.Batch<>(List.of(front + far)));
        steps.add(new Step.Batch<>(List.of(front + far)));
    }

    /** Often moves the next time back, so that it or its watermark is on the edge of a window, or 1 ms from it. */
    private static long onAnEdge(long front, long next, Traffic traffic, Random random) {
        if (traffic.edges().isEmpty() || random.nextBoolean()) {
            return next;
        }
        long behind = random.nextInt(3) == 0 ? 0 : traffic.lateness();
        long moved = traffic.edgeBefore(next - behind, random) + behind + nudge(random);
        return moved > front ? moved : next;
    }

    private static long start(Random random) {
        return Scenario.START.toEpochMilli()
                + 1000L * random.nextInt(60)
                + (random.nextBoolean() ? 0 : random.nextInt(1000));
    }

    /** A step of time, most often on a boundary or 1 ms to either side of it. */
    private static long span(Traffic traffic, boolean leaps, Random random) {
        if (leaps && random.nextInt(3) == 0) {
            return leap(random);
        }
        long boundary = pick(traffic.boundaries(), random);
        long base = switch (random.nextInt(8)) {
            case 0 -> 1;
            case 1, 2 -> boundary;
            case 3 -> traffic.lateness();
            case 4 -> boundary + traffic.lateness();
            case 5 -> boundary / 2;
            default -> random.nextLong(2 * boundary + 1);
        };
        return Math.max(1, base + nudge(random));
    }

    /** From a millisecond to four years. Half are about as long as an int of milliseconds, or longer. */
    static long leap(Random random) {
        long scale = 1L << (random.nextBoolean() ? random.nextInt(30) : 30 + random.nextInt(7));
        return scale + (random.nextInt(4) == 0 ? 0 : random.nextLong(scale));
    }

    static int nudge(Random random) {
        return random.nextBoolean() ? 0 : 2 * random.nextInt(2) - 1;
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}

package dev.statekit.harness.generate;

import static dev.statekit.harness.generate.Schedule.nudge;
import static dev.statekit.harness.generate.Schedule.pick;

import dev.statekit.harness.generate.Traffic.Feature;
import dev.statekit.harness.scenario.Scenario;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** Draws one scenario's events into a schedule, aiming their times at each other and at the watermarks. */
final class Filling {
    private static final int NONE = 0;

    /** Divisible by every count up to 10, so that remainders of a roll are even. */
    private static final int ROLLS = 2520;

    /** A burst has more events than this, which is where people put a cap. */
    private static final int BURST = 1024;

    private final Traffic traffic;
    private final Random random;
    private final int member;
    private final int members;
    private final boolean idleBatches;
    private final List<Long> fronts;
    private final List<Sketch> sent = new ArrayList<>();
    private final Set<Integer> ids = new HashSet<>();
    private final Names keyNames;
    private final Names idNames;
    private final int keys;
    private final int mostEvents;
    private final boolean redeliveries;
    private final boolean lateRows;
    private final boolean microseconds;
    private final boolean leaps;

    /** The input that is silent in each batch, or a number that is no input's. A pack shares it. */
    private final Random stalls;

    /** The picks of the input whose times all lag the others', if any does. */
    private final List<Integer> behind;

    private final long lag;
    private int stalled = -1;
    private boolean burstToCome;
    private long front = NONE;
    private long watermark;
    private int quietBatches;

    private Filling(Traffic traffic, Schedule schedule, int member, int members, Random random) {
        this.traffic = traffic;
        this.random = random;
        this.member = member;
        this.members = members;
        idleBatches = schedule.plan().idleBatches();
        fronts = schedule.plan().events();
        stalls = new Random(new SplittableRandom(fronts.hashCode()).nextLong());
        behind = traffic.inputs() > 1 && stalls.nextInt(4) == 0
                ? List.of(stalls.nextInt(traffic.inputs()))
                : List.of(-1);
        lag = pick(traffic.boundaries(), stalls) + (stalls.nextBoolean() ? traffic.lateness() : 0);
        Text keyText = Objects.requireNonNull(traffic.keys());
        Text idText = Objects.requireNonNull(traffic.ids());
        boolean awkward = random.nextInt(5) < 3;
        boolean awkwardKeys = awkward && keyText != Text.PLAIN;
        Names family = awkwardKeys ? Names.draw(keyText, random) : Names.PLAIN_KEYS;
        boolean blank = keyText == Text.ANY && member == 0 && (members > 1 || random.nextInt(20) == 0);
        keyNames = blank ? Names.BLANK_KEYS : family;
        if (!awkward || idText == Text.PLAIN) {
            idNames = Names.PLAIN_IDS;
        } else {
            boolean alike = awkwardKeys && idText.compareTo(keyText) >= 0 && random.nextInt(3) != 0;
            idNames = alike ? family.shuffled(random) : Names.draw(idText, random);
        }
        keys = awkwardKeys || blank ? 3 : 1 + random.nextInt(3);
        mostEvents = random.nextInt(25) == 0 ? 40 : 2 + random.nextInt(5);
        redeliveries = traffic.has(Feature.REDELIVERIES) && random.nextBoolean();
        lateRows = traffic.has(Feature.LATE_ROWS) && random.nextBoolean();
        microseconds = traffic.has(Feature.MICROSECONDS) && random.nextInt(4) == 0;
        leaps = traffic.has(Feature.LEAPS) && random.nextInt(5) == 0;
        burstToCome = traffic.has(Feature.BURSTS) && (random.nextInt(100) == 0 || (member == 1 && members >= 50));
    }

    /** A scenario on its own is member 0 of 1. In a large pack, member 1 has a burst. */
    static Scenario<Sketch> of(Traffic traffic, Schedule schedule, int member, int members, Random random) {
        Filling filling = new Filling(traffic, schedule, member, members, random);
        return schedule.plan().mapBatches(newest -> newest.isEmpty() ? List.of() : filling.batch(newest.get(0)));
    }

    private List<Sketch> batch(long newest) {
        if (traffic.has(Feature.QUIET_SPELLS) && isQuiet()) {
            return List.of();
        }
        if (traffic.inputs() > 1 && stalls.nextBoolean()) {
            stalled = stalls.nextInt(3 * traffic.inputs());
        }
        long previousWatermark = watermark;
        watermark = front == NONE ? 0 : front - traffic.lateness();
        // An idle batch brings the rule for late rows up to date; without one it lags by a batch.
        long lateUpTo = idleBatches ? watermark : previousWatermark;
        List<Sketch> events = new ArrayList<>();
        if (newest > front) {
            // Without an event at the schedule's time, this scenario alone would have another watermark.
            front = newest;
            events.add(sketch(key(), front));
        }
        // The same goes for each input's own watermark, which Spark forgets at a restart.
        for (int input = 0; members > 1 && traffic.inputs() > 1 && input < traffic.inputs(); input++) {
            if (input != stalled) {
                events.add(sketch(key(), front, input));
            }
        }
        for (int left = random.nextInt(mostEvents); left > 0; left--) {
            Sketch earlier = pick(sent, random);
            boolean again =
                    redeliveries && random.nextInt(4) == 0 && !earlier.picks().equals(List.of(stalled));
            long time = again ? earlier.millis() : time(earlier, lateUpTo);
            if (time > 0 && time <= front && (time > lateUpTo || lateRows)) {
                events.add(again ? earlier : sketch(random.nextInt(3) == 0 ? key() : earlier.key(), time));
            }
        }
        if (burstToCome && front > watermark && (newest == fronts.get(fronts.size() - 1) || random.nextBoolean())) {
            burstToCome = false;
            burst(events);
        }
        Collections.shuffle(events, random);
        events.replaceAll(
                event -> event.picks().equals(behind) ? event.at(event.time().minusMillis(lag)) : event);
        return events;
    }

    /**
     * Events ahead of the watermark, on one key or on a key each. They share a few milliseconds, since some rules run
     * a batch for each.
     */
    private void burst(List<Sketch> events) {
        boolean manyKeys = member != 1 && random.nextInt(4) == 0;
        String key = key();
        long step = Math.min(front - watermark - 1, pick(traffic.boundaries(), random)) / 8;
        for (int left = BURST + 1 + random.nextInt(100); left > 0; left--) {
            events.add(sketch(
                    manyKeys ? Names.PLAIN_KEYS.get(left, member, members) : key, front - step * random.nextInt(8)));
        }
    }

    /** Most spells are short, and a few last for much of the scenario. */
    private boolean isQuiet() {
        if (quietBatches == 0 && random.nextInt(3) == 0) {
            quietBatches = 1 + random.nextInt(random.nextInt(4) == 0 ? traffic.mostBatches() : 4);
        }
        if (quietBatches == 0) {
            return false;
        }
        quietBatches--;
        return true;
    }

    private long time(Sketch earlier, long lateUpTo) {
        if (microseconds && random.nextInt(3) == 0) {
            return earlier.millis();
        }
        long boundary = leaps && random.nextBoolean() ? Schedule.leap(random) : pick(traffic.boundaries(), random);
        long oldest = lateUpTo > 0 ? lateUpTo : front - traffic.lateness() - 3 * boundary;
        long someWatermark = pick(fronts, random) - traffic.lateness();
        if (!traffic.edges().isEmpty() && random.nextInt(3) == 0) {
            return traffic.edgeBefore(random.nextBoolean() ? front : earlier.millis(), random) + nudge(random);
        }
        return switch (random.nextInt(10)) {
            case 0 -> earlier.millis();
            case 1, 2 -> earlier.millis() + boundary + nudge(random);
            case 3 -> earlier.millis() - boundary + nudge(random);
            case 4 -> oldest + nudge(random);
            case 5 -> someWatermark + nudge(random);
            case 6 -> someWatermark - boundary + nudge(random);
            default -> front - random.nextLong(front - oldest + 1);
        };
    }

    /** The first key is hot and the third is cold. */
    private String key() {
        return keyNames.get(Math.min(random.nextInt(keys), random.nextInt(keys + 1)), member, members);
    }

    private Sketch sketch(String key, long time) {
        int input = traffic.inputs() > 1 ? random.nextInt(traffic.inputs()) : 0;
        return sketch(key, time, input == stalled ? (input + 1) % traffic.inputs() : input);
    }

    private Sketch sketch(String key, long time, int input) {
        int id;
        do {
            // Awkward IDs come from a small range, so that those which look alike meet.
            id = idNames.equals(Names.PLAIN_IDS)
                    ? 1 + random.nextInt(30 + 2 * sent.size())
                    : random.nextInt(3 + sent.size() * 3 / 2);
        } while (!ids.add(id));
        Sketch sketch = new Sketch(
                key,
                idNames.get(id, member, members),
                Instant.ofEpochMilli(time).plusNanos(microseconds ? 1000L * random.nextInt(1000) : 0),
                random.nextInt(ROLLS),
                random.nextLong(),
                traffic.inputs() > 1 ? List.of(input) : List.of());
        sent.add(sketch);
        return sketch;
    }
}

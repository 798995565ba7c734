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
import java.util.Random;
import java.util.Set;

/** Draws one scenario's events into a schedule, aiming their times at each other and at the watermarks. */
final class Filling {
    private static final int NONE = 0;

    private final Traffic traffic;
    private final Random random;
    private final String suffix;
    private final boolean idleBatches;
    private final List<Long> fronts;
    private final List<Draft> sent = new ArrayList<>();
    private final Set<Integer> ids = new HashSet<>();
    private final int keys;
    private final int mostEvents;
    private final boolean redeliveries;
    private final boolean lateRows;
    private long front = NONE;
    private long watermark;
    private int quietBatches;

    private Filling(Traffic traffic, Schedule schedule, String suffix, Random random) {
        this.traffic = traffic;
        this.random = random;
        this.suffix = suffix;
        idleBatches = schedule.plan().idleBatches();
        fronts = schedule.plan().events();
        keys = 1 + random.nextInt(3);
        mostEvents = random.nextInt(25) == 0 ? 40 : 2 + random.nextInt(5);
        redeliveries = traffic.has(Feature.REDELIVERIES) && random.nextBoolean();
        lateRows = traffic.has(Feature.LATE_ROWS) && random.nextBoolean();
    }

    /** The suffix goes on every key and ID, and keeps the scenarios of a pack apart. */
    static Scenario<Draft> of(Traffic traffic, Schedule schedule, String suffix, Random random) {
        Filling filling = new Filling(traffic, schedule, suffix, random);
        return schedule.plan().mapBatches(newest -> newest.isEmpty() ? List.of() : filling.batch(newest.get(0)));
    }

    private List<Draft> batch(long newest) {
        if (traffic.has(Feature.QUIET_SPELLS) && isQuiet()) {
            return List.of();
        }
        long previousWatermark = watermark;
        watermark = front == NONE ? 0 : front - traffic.lateness();
        // An idle batch brings the rule for late rows up to date; without one it lags by a batch.
        long lateUpTo = idleBatches ? watermark : previousWatermark;
        List<Draft> events = new ArrayList<>();
        if (newest > front) {
            // Without an event at the schedule's time, this scenario alone would have another watermark.
            front = newest;
            events.add(draft(key(), front));
        }
        for (int left = random.nextInt(mostEvents); left > 0; left--) {
            Draft earlier = pick(sent, random);
            boolean again = redeliveries && random.nextInt(4) == 0;
            long time = again ? earlier.millis() : time(earlier, lateUpTo);
            if (time <= front && (time > lateUpTo || lateRows)) {
                events.add(again ? earlier : draft(random.nextInt(3) == 0 ? key() : earlier.key(), time));
            }
        }
        Collections.shuffle(events, random);
        return events;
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

    private long time(Draft earlier, long lateUpTo) {
        long boundary = pick(traffic.boundaries(), random);
        long oldest = lateUpTo > 0 ? lateUpTo : front - traffic.lateness() - 3 * boundary;
        long someWatermark = pick(fronts, random) - traffic.lateness();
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

    /** Key a is hot and key c is cold. */
    private String key() {
        return (char) ('a' + Math.min(random.nextInt(keys), random.nextInt(keys + 1))) + suffix;
    }

    private Draft draft(String key, long time) {
        int id;
        do {
            id = random.nextInt(30 + 2 * sent.size());
        } while (!ids.add(id));
        Draft draft = new Draft(
                key,
                "e" + id + (suffix.isEmpty() ? "" : "-" + suffix),
                Instant.ofEpochMilli(time),
                random.nextInt(Draft.ROLLS));
        sent.add(draft);
        return draft;
    }
}

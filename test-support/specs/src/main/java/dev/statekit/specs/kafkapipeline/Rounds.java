package dev.statekit.specs.kafkapipeline;

import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.Delivery.Bad;
import dev.statekit.specs.kafkapipeline.Delivery.Good;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Draws a check's settings and its records. Each round's events are newer than the last one's, on the whole. */
final class Rounds {
    /** Text that a careless parser trims, folds, splits or takes for a number. */
    private static final List<String> ODD = List.of(" Padded ", "é日本😀", "say \"hi\", \\ {x}", "007", "null");

    final Duration gap;
    final Duration lateness;
    final Duration ahead;
    private final Random random;
    private final List<Event> past = new ArrayList<>();
    private final List<Instant> watermarks = new ArrayList<>();
    private Instant newest = Deliveries.START;
    private int ids;

    Rounds(long seed) {
        random = new Random(seed);
        gap = Duration.ofMillis(random.nextInt(200_000, 400_000));
        lateness = Duration.ofMillis(random.nextInt(20_000, 60_000));
        ahead = Duration.ofMillis(random.nextInt(2_000, 10_000));
    }

    /** This many records in no order, none of them late: new events on 100 keys, and copies of waiting ones. */
    List<Delivery> inTime(int records) {
        Instant watermark = newest.minus(lateness);
        newest = newest.plus(lateness.multipliedBy(2));
        watermarks.add(newest.minus(lateness));
        List<Delivery> round = new ArrayList<>(List.of(good(newest), good(watermark.plusMillis(1))));
        while (round.size() < records) {
            Event old = past.get(random.nextInt(past.size()));
            round.add(
                    random.nextInt(4) == 0 && old.getAt().isAfter(watermark)
                            ? Deliveries.plain(old)
                            : good(watermark.plusMillis(random.nextLong(1, 3 * lateness.toMillis()))));
        }
        Collections.shuffle(round, random);
        return round;
    }

    /** The same, with events on and around every earlier watermark, and copies of any age. */
    List<Delivery> withStragglers(int records) {
        List<Delivery> round = new ArrayList<>();
        for (Instant watermark : watermarks) {
            for (int millis : new int[] {-5000, -1, 0, 1}) {
                round.addAll(Collections.nCopies(random.nextInt(1, 3), good(watermark.plusMillis(millis))));
                round.add(Deliveries.plain(past.get(random.nextInt(past.size()))));
            }
        }
        round.addAll(inTime(records - round.size()));
        Collections.shuffle(round, random);
        return round;
    }

    /** Adds every kind of bad record. Their times would push the watermark past the next round, if they counted. */
    List<Delivery> andBadRecords(List<Delivery> good) {
        Event event = event(newest.plus(Duration.ofDays(1)));
        List<Delivery> round = new ArrayList<>(good);
        // Twice, since a bad record can be delivered again too, and each delivery is a reject.
        round.addAll(Deliveries.spoiled(event));
        round.addAll(Deliveries.spoiled(event));
        round.add(Deliveries.fromAWrongClock(event));
        round.add(new Bad(Deliveries.stampedEarlier(event, ahead.plusMillis(1)), List.of(Reasons.FUTURE_TIME)));
        Event justInside = event(newest);
        round.add(new Good(Deliveries.stampedEarlier(justInside, ahead), justInside));
        Collections.shuffle(round, random);
        return round;
    }

    /** Adds the event that moves the watermark past all the others. */
    List<Delivery> andTheEnd(List<Delivery> records) {
        newest = newest.plus(lateness).plusMillis(1);
        List<Delivery> round = new ArrayList<>(records);
        round.add(Deliveries.plain(event(newest)));
        return round;
    }

    /** Goes on in time with nothing to redeliver, as a new topic would. */
    void forget() {
        past.clear();
        watermarks.clear();
        newest = newest.plus(lateness.multipliedBy(2));
    }

    private Good good(Instant at) {
        Event event = event(at);
        past.add(event);
        return ids % 3 == 0 ? Deliveries.respelled(event, ids / 3) : Deliveries.plain(event);
    }

    private Event event(Instant at) {
        String odd = ODD.get(++ids % ODD.size());
        return ids % 7 == 0
                ? new Event(odd, odd + ids, odd, at)
                : new Event("k" + ids % 100, "e" + ids, ids % 2 == 0 ? "view" : "buy", at);
    }
}

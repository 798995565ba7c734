package dev.statekit.specs.kafkapipeline;

import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.Delivery.Bad;
import dev.statekit.specs.kafkapipeline.Delivery.Good;
import dev.statekit.specs.text.LookAlikes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Draws a check's settings and its records. Each round's events are newer than the last one's, on the whole. */
final class Rounds {
    private static final List<String> ODD = Stream.concat(Stream.of(" ", "null", "{x}"), LookAlikes.all())
            .limit(200)
            .toList();
    final Duration gap;
    final Duration lateness;
    final Duration ahead;
    private final Random random;

    private final List<Event> past = new ArrayList<>();
    private final List<Instant> watermarks = new ArrayList<>();
    private Instant newest = Deliveries.START;
    private int ids;

    /** The lateness is from one to two times the scale. The gap is longer, and the time ahead shorter. */
    Rounds(long seed, Duration scale) {
        random = new Random(seed);
        long millis = scale.toMillis();
        gap = Duration.ofMillis(random.nextLong(2 * millis, 4 * millis));
        lateness = Duration.ofMillis(random.nextLong(millis, 2 * millis));
        ahead = Duration.ofMillis(random.nextLong(millis / 2, millis));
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
                            ? Deliveries.respelled(old, random.nextInt(100))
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
        Event event = new Event("k", "bad", "view", newest.plus(lateness.multipliedBy(4)));
        List<Delivery> round = new ArrayList<>(good);
        // Twice, since a bad record can be delivered again too, and each delivery is a reject.
        round.addAll(Deliveries.spoiled(event));
        round.addAll(Deliveries.spoiled(event));
        round.add(Deliveries.fromAWrongClock(event, Instant.now().plus(ahead).plus(Duration.ofHours(2))));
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
        // The IDs use up the odd texts in order, so that look-alikes meet.
        return ++ids % 2 == 0 && ids / 2 <= ODD.size()
                ? new Event(pick(), ODD.get(ids / 2 - 1), pick(), at)
                : new Event("k" + ids % 100, "event " + ids, ids % 4 == 1 ? "view" : "buy", at);
    }

    private String pick() {
        return ODD.get(random.nextInt(ODD.size()));
    }
}

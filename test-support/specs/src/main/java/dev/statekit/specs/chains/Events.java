package dev.statekit.specs.chains;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.specs.text.Crowd;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Events for checks. */
public final class Events {
    /** Timeouts to try, from the shortest that is allowed to more milliseconds than an int holds. */
    public static final List<Duration> IDLE_SPANS = List.of(
            ofSeconds(10),
            ofSeconds(3),
            ofMillis(1500),
            ofMillis(100),
            ofMillis(1),
            ofMinutes(90),
            ofDays(1).plusMillis(1),
            ofDays(31));

    /** For a wiring on real Spark, where one span must show rounding, a cap and an int. */
    public static final Duration ODD_MONTH = ofDays(30).plusMillis(7253);

    /** Some that could be taken for noise or for a chain's end, and some that do not survive being packed into text. */
    private static final String[] TYPES = {
        "view", "click", "buy", "logout", "end", "heartbeat", "", " Caf\u00E9 |,;:/\t\n\"\\ "
    };

    private Events() {}

    public static Event event(String id, String key, double second) {
        return new Event(key, id, "view", Scenario.START.plusMillis(Math.round(second * 1000)));
    }

    /** Checks run {@link #burst} once, which is far quicker than bursts in every search. */
    public static Scenarios<Event> withRestartsAndReplays() {
        return Scenarios.of(draft -> new Event(draft.key(), draft.id(), draft.pick(TYPES), draft.time()))
                .keys(Text.ANY)
                .ids(Text.ANY)
                .withoutBursts()
                .withRestarts()
                .withReplays();
    }

    /** For jobs in processing time, where the events' own times are noise. */
    public static Scenarios<Event> withClockMovesAround(Duration timeout) {
        return withRestartsAndReplays()
                .around(timeout)
                .withLateRows()
                .withClockMoves()
                .withBusyStreams();
    }

    /** Two batches for one key, in no order and with ties, within the first two seconds. */
    public static Scenario<Event> burst(int size) {
        Random random = new Random(1);
        List<Event> events = IntStream.range(0, size)
                .mapToObj(n -> event("e" + n, "a", random.nextInt(1100) / 1000.0))
                .toList();
        return Scenario.ofBatches(List.of(events.subList(0, size - 100), events.subList(size - 100, size)));
    }

    /** One batch for a wiring: many keys, awkward text in each field, and events that differ in their IDs alone. */
    public static Scenario<Event> crowd(int keys) {
        List<Event> events = new ArrayList<>();
        for (String key : Crowd.keys(keys)) {
            events.add(new Event(key, "e" + events.size(), TYPES[events.size() % TYPES.length], Scenario.START));
        }
        for (String text : Crowd.keys(Crowd.PAST_A_SMALL_CAP)) {
            boolean fitsAnId = text.codePoints().anyMatch(Character::isLetterOrDigit);
            events.add(new Event("busy", fitsAnId ? text : "e" + events.size(), text, Scenario.START));
        }
        events.add(event("twin1", "twins", 0));
        events.add(event("twin2", "twins", 0));
        return Scenario.ofBatches(List.of(events));
    }

    /** In processing time, keys return 1 ms before, at and 1 ms after the span. Their own times are far off. */
    public static Scenario<Event> returnsAround(Duration span) {
        Scenario<Event> scenario = Scenario.of(event("e1", "a", 0), event("e2", "b", 0), event("e3", "c", 0));
        if (span.toMillis() > 1) {
            scenario = scenario.thenWait(span.minusMillis(1));
        }
        return scenario.thenBatch(event("e4", "a", 1e10))
                .thenWait(ofMillis(1))
                .thenBatch(event("e5", "b", -1e10))
                .thenWait(ofMillis(1))
                .thenBatch(event("e6", "c", 0));
    }
}

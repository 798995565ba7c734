package dev.statekit.specs.chains;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import dev.statekit.harness.scenario.Scenario;
import java.time.Duration;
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
    public static final Duration ODD_MONTH = ofDays(30).plusMillis(7250);

    /** Past the round numbers at which people cap a buffer. */
    private static final int BURST = 10_300;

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
    public static Scenario<Event> burst() {
        Random random = new Random(1);
        List<Event> events = IntStream.range(0, BURST)
                .mapToObj(n -> event("e" + n, "a", random.nextInt(1100) / 1000.0))
                .toList();
        return Scenario.ofBatches(List.of(events.subList(0, BURST - 100), events.subList(BURST - 100, BURST)));
    }
}

package dev.statekit.specs.chains;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Events for checks. */
public final class Events {
    /** Timeouts to try. One has a fraction of a second, and one more milliseconds than an int holds. */
    public static final List<Duration> IDLE_SPANS =
            List.of(Duration.ofSeconds(10), Duration.ofSeconds(3), Duration.ofMillis(1500), Duration.ofDays(30));

    private Events() {}

    public static Event event(String id, String key, double second) {
        return new Event(key, id, "view", Scenario.START.plusMillis(Math.round(second * 1000)));
    }

    public static Scenarios<Event> withRestartsAndReplays() {
        return Scenarios.of(
                        draft -> new Event(draft.key(), draft.id(), draft.pick("view", "click", "buy"), draft.time()))
                .inWholeMillis()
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

    /**
     * One event each for enough keys that a short hash would give two of them one ID. "Aa" and "BB" have the same
     * {@code hashCode}, so the names built on them collide in pairs.
     */
    public static List<Event> onManyKeys() {
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            events.add(event("eAa" + i, "Aa" + i, 0));
            events.add(event("eBB" + i, "BB" + i, 0));
        }
        return events;
    }
}

package dev.statekit.harness.generate;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The raw material of one generated event. A redelivery is an equal draft.
 *
 * <pre>{@code
 * Scenarios.of(draft -> new Click(draft.key(), draft.pick("view", "buy"), draft.time()));
 * }</pre>
 */
public final class Draft {
    private final Sketch sketch;
    private final List<Integer> picked = new ArrayList<>();

    Draft(Sketch sketch) {
        this.sketch = sketch;
    }

    public String key() {
        return sketch.key();
    }

    /** Never blank, and unique among the events of a scenario and of a pack. Its order says nothing about time. */
    public String id() {
        return sketch.id();
    }

    public Instant time() {
        return sketch.time();
    }

    /** A random number from 0 up, the same at each call. It shrinks toward 0. */
    public int roll() {
        return sketch.roll();
    }

    /** One of the choices, whatever other calls gave. Failures shrink toward the first. */
    @SafeVarargs
    public final <T> T pick(T... choices) {
        int choice = sketch.choice(picked.size(), choices.length);
        picked.add(choice);
        return choices[choice];
    }

    List<Integer> picked() {
        return List.copyOf(picked);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Draft that && sketch.equals(that.sketch);
    }

    @Override
    public int hashCode() {
        return sketch.hashCode();
    }

    @Override
    public String toString() {
        return id() + " " + key() + "@" + time();
    }
}

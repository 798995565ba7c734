package dev.statekit.harness.generate;

import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * What a {@link Draft} is made from. A draft counts its picks, so each call of a maker gets a new one.
 *
 * @param seed decides the picks that are not listed; with 0, they take the first choice
 */
record Sketch(String key, String id, Instant time, int roll, long seed, List<Integer> picks) {

    int choice(int call, int choices) {
        if (call < picks.size()) {
            return picks.get(call) % choices;
        }
        return seed == 0 ? 0 : new SplittableRandom(seed + call).nextInt(choices);
    }

    /** The same event with its picks listed, so that each can shrink. */
    Sketch listingPicksOf(Function<Draft, ?> maker) {
        Draft draft = new Draft(this);
        Object unused = maker.apply(draft);
        return picking(roll, draft.picked());
    }

    Sketch picking(int otherRoll, List<Integer> otherPicks) {
        return new Sketch(key, id, time, otherRoll, 0, otherPicks);
    }

    Sketch named(String otherKey, String otherId) {
        return new Sketch(otherKey, otherId, time, roll, seed, picks);
    }

    Sketch at(Instant otherTime) {
        return new Sketch(key, id, otherTime, roll, seed, picks);
    }

    long millis() {
        return time.toEpochMilli();
    }
}

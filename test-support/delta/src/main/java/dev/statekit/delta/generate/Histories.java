package dev.statekit.delta.generate;

import dev.statekit.delta.CrashPoint;
import dev.statekit.delta.History;
import dev.statekit.harness.generate.ForAll;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/**
 * Arbitrary histories. They shrink towards one attempt at job 0 that does not crash.
 *
 * <pre>{@code
 * @Provide
 * Arbitrary<History> histories() {
 *     return Histories.of(3, 2);
 * }
 * }</pre>
 */
public final class Histories {
    private Histories() {}

    /** The same for plain JUnit: {@code Histories.forAll(3, 2).check(tries, seed, history -> ...)}. */
    public static ForAll<History> forAll(int jobs, int rounds) {
        return ForAll.of(of(jobs, rounds));
    }

    /** Up to this many rounds, each of one to three attempts at jobs 0 to {@code jobs - 1}. Some are to crash. */
    public static Arbitrary<History> of(int jobs, int rounds) {
        Arbitrary<CrashPoint> crashes = Combinators.combine(Arbitraries.of(1, 1, 2, 3), Arbitraries.of(false, true))
                .as(CrashPoint::new)
                .injectNull(0.6);
        Arbitrary<History.Attempt> attempts = Combinators.combine(
                        Arbitraries.integers().between(0, jobs - 1), crashes)
                .as(History.Attempt::new);
        return Combinators.combine(
                        attempts.list().ofMinSize(1).ofMaxSize(3),
                        Arbitraries.longs().between(0, 9999))
                .as(History.Round::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(rounds)
                .map(History::new)
                .withoutEdgeCases();
    }
}

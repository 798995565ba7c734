package dev.statekit.delta.generate;

import dev.statekit.delta.CrashPoint;
import dev.statekit.delta.History;
import dev.statekit.delta.Race;
import dev.statekit.harness.generate.ForAll;
import java.time.Duration;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;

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
    private final ForAll<History> search;

    private Histories(ForAll<History> search) {
        this.search = search;
    }

    /** The same for plain JUnit: {@code Histories.forAll(3, 2).check(tries, seed, history -> ...)}. */
    public static Histories forAll(int jobs, int rounds) {
        return new Histories(ForAll.of(of(jobs, rounds)));
    }

    /** How long to look for a smaller failure. It affects the report, never the verdict. */
    public Histories shrinkingFor(Duration budget) {
        return new Histories(search.shrinkingFor(budget));
    }

    /** The property fails by throwing. The smallest failure is thrown on, with its history and seed. */
    public void check(int tries, long seed, Consumer<History> property) {
        long before = Race.allCommits();
        search.check(tries, seed, property);
        if (Race.allCommits() == before) {
            throw new AssertionError("No writer came to a Delta commit, so no history was tried.");
        }
    }

    /** Up to this many rounds, each of one to three attempts at jobs 0 to {@code jobs - 1}. Some are to crash. */
    public static Arbitrary<History> of(int jobs, int rounds) {
        // Each commit is half as likely as the one before, so short jobs often crash, and none is out of reach.
        Arbitrary<Integer> commits = Arbitraries.longs()
                .greaterOrEqual(0)
                .withDistribution(RandomDistribution.uniform())
                .map(bits -> 1 + Long.numberOfTrailingZeros(~bits));
        Arbitrary<CrashPoint> crashes = Combinators.combine(commits, Arbitraries.of(false, true))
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

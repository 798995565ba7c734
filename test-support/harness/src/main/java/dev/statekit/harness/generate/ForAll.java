package dev.statekit.harness.generate;

import dev.statekit.harness.report.Violation;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.sessions.JqwikSession;

/**
 * Checks a property over a jqwik arbitrary from any code, with no jqwik test engine, and throws the smallest failure.
 *
 * <pre>{@code
 * ForAll.of(Arbitraries.integers()).check(1000, seed, n -> assertEquals(n, parse(print(n))));
 * }</pre>
 */
public final class ForAll<T> {
    private static final int GENERATION_SIZE = 1000;

    private final Arbitrary<T> arbitrary;
    private final Duration shrinkingBudget;

    private ForAll(Arbitrary<T> arbitrary, Duration shrinkingBudget) {
        this.arbitrary = arbitrary;
        this.shrinkingBudget = shrinkingBudget;
    }

    public static <T> ForAll<T> of(Arbitrary<T> arbitrary) {
        return new ForAll<>(arbitrary, Duration.ofSeconds(5));
    }

    /** How long to look for a smaller failure; 5 s unless set. It affects the report, never the verdict. */
    public ForAll<T> shrinkingFor(Duration budget) {
        return new ForAll<>(arbitrary, budget);
    }

    /** The property fails by throwing an {@link AssertionError}. */
    public void check(int tries, long seed, Consumer<T> property) {
        boolean ownSession = !JqwikSession.isActive();
        if (ownSession) {
            JqwikSession.start();
        }
        try {
            check(arbitrary.generator(GENERATION_SIZE), tries, seed, property, shrinkingBudget);
        } finally {
            if (ownSession) {
                JqwikSession.finish();
            }
        }
    }

    static <T> void check(RandomGenerator<T> generator, int tries, long seed, Consumer<T> property, Duration budget) {
        requireSome(tries);
        Random random = new Random(seed);
        for (int i = 0; i < tries; i++) {
            Shrinkable<T> drawn = generator.next(random);
            Optional<Failed<T>> failed = attempt(drawn, property);
            if (failed.isPresent()) {
                throw shrink(failed.get(), property, budget);
            }
        }
    }

    /** A search of nothing would pass whatever the code does. */
    static void requireSome(int tries) {
        if (tries < 1) {
            throw new IllegalArgumentException("A search needs at least one try, not " + tries);
        }
    }

    record Failed<T>(Shrinkable<T> input, AssertionError error) {
        /** Shrinking must not slip from one bug to another. */
        boolean isLike(Failed<T> other) {
            return error instanceof Violation mine
                    ? other.error instanceof Violation theirs && mine.rule().equals(theirs.rule())
                    : error.getClass() == other.error.getClass();
        }
    }

    static <T> Optional<Failed<T>> attempt(Shrinkable<T> input, Consumer<T> property) {
        try {
            property.accept(input.value());
            return Optional.empty();
        } catch (AssertionError e) {
            return Optional.of(new Failed<>(input, e));
        }
    }

    static <T> AssertionError shrink(Failed<T> first, Consumer<T> property, Duration budget) {
        long deadline = System.nanoTime() + budget.toNanos();
        Failed<T> smallest = first;
        while (true) {
            Optional<Failed<T>> smaller = smallest.input
                    .shrink()
                    .takeWhile(candidate -> System.nanoTime() - deadline < 0)
                    .map(candidate -> attempt(candidate, property).filter(first::isLike))
                    .filter(Optional::isPresent)
                    .findFirst()
                    .orElse(Optional.empty());
            if (smaller.isEmpty()) {
                return smallest.error;
            }
            smallest = smaller.get();
        }
    }
}

package dev.statekit.harness.generate;

import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.report.Blame;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.report.Violation;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.sessions.JqwikSession;
import org.apache.commons.lang3.exception.ExceptionUtils;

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

    /** The property fails by throwing. The smallest failure is thrown on, with its seed. */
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
                throw shrink(failed.get(), property, budget).thrown(seed);
            }
        }
    }

    /** A search of nothing would pass whatever the code does. */
    static void requireSome(int tries) {
        if (tries < 1) {
            throw new IllegalArgumentException("A search needs at least one try, not " + tries);
        }
    }

    record Failed<T>(Shrinkable<T> input, Throwable error) {
        /** Shrinking must not slip from one bug to another. */
        boolean isLike(Failed<T> other) {
            return error instanceof Violation mine
                    ? other.error instanceof Violation theirs && mine.rule().equals(theirs.rule())
                    : error.getClass() == other.error.getClass();
        }

        RuntimeException thrown(long seed) {
            if (error instanceof Violation violation) {
                throw violation.foundWith(seed);
            }
            Throwable printable = Blame.printable(error);
            printable.addSuppressed(
                    new AssertionError("Found with seed " + seed + " for " + Values.show(input.value())));
            return ExceptionUtils.asRuntimeException(printable);
        }
    }

    static <T> Optional<Failed<T>> attempt(Shrinkable<T> input, Consumer<T> property) {
        T value = input.value();
        try {
            property.accept(value);
            return Optional.empty();
        } catch (Refusal | CancellationException e) {
            throw e;
        } catch (Exception | AssertionError | StackOverflowError | LinkageError e) {
            return Optional.of(new Failed<>(input, e));
        }
    }

    /** Whatever goes wrong on the way, the smallest failure so far stands. */
    static <T> Failed<T> shrink(Failed<T> first, Consumer<T> property, Duration budget) {
        long deadline = System.nanoTime() + budget.toNanos();
        Failed<T> smallest = first;
        while (true) {
            Optional<Failed<T>> smaller;
            try {
                smaller = smallest.input
                        .shrink()
                        .takeWhile(candidate -> System.nanoTime() - deadline < 0)
                        .map(candidate -> again(first, candidate, property))
                        .filter(Optional::isPresent)
                        .findFirst()
                        .orElse(Optional.empty());
            } catch (CancellationException e) {
                throw e;
            } catch (RuntimeException | AssertionError | StackOverflowError e) {
                return smallest;
            }
            if (smaller.isEmpty()) {
                return smallest;
            }
            smallest = smaller.get();
        }
    }

    /** The same failure on another input. One that cannot be made or run is passed over. */
    static <T> Optional<Failed<T>> again(Failed<T> first, Shrinkable<T> input, Consumer<T> property) {
        try {
            return attempt(input, property).filter(first::isLike);
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            return Optional.empty();
        }
    }
}

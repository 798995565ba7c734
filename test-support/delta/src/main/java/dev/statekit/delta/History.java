package dev.statekit.delta;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rounds of attempts at numbered jobs. The attempts of one round are rivals, and a job that comes again is a repeat.
 *
 * <pre>{@code
 * List<Writer<Long>> ended = history.play(race, job -> race.writer("job " + job, spark -> load(spark, job)));
 * }</pre>
 */
public record History(List<Round> rounds) {
    public History {
        rounds = List.copyOf(rounds);
    }

    /** Attempts that the seed interleaves, as in {@code new Round(List.of(first, second), 7)}. */
    public record Round(List<Attempt> attempts, long seed) {
        public Round {
            attempts = List.copyOf(attempts);
        }
    }

    /** One run of a job, as in {@code new Attempt(0, CrashPoint.after(1))}. With no crash point it runs to its end. */
    public record Attempt(int job, @Nullable CrashPoint crash) {}

    /**
     * Plays the rounds, and then once more each job that has only ever crashed, as a scheduler would.
     *
     * @return the writers that did not crash
     */
    public <T> List<Writer<T>> play(Race race, IntFunction<Writer<T>> jobs) {
        List<Writer<T>> ended = new ArrayList<>();
        Set<Integer> tried = new LinkedHashSet<>();
        Set<Integer> done = new LinkedHashSet<>();
        for (Round round : rounds) {
            List<Writer<T>> writers = new ArrayList<>();
            for (Attempt attempt : round.attempts) {
                Writer<T> writer = jobs.apply(attempt.job);
                writers.add(attempt.crash == null ? writer : writer.crashAt(attempt.crash));
                tried.add(attempt.job);
            }
            race.interleave(round.seed, writers);
            for (int i = 0; i < writers.size(); i++) {
                if (!writers.get(i).crashed()) {
                    ended.add(writers.get(i));
                    done.add(round.attempts.get(i).job);
                }
            }
        }
        tried.removeAll(done);
        tried.forEach(job -> ended.add(jobs.apply(job).finish()));
        return ended;
    }
}

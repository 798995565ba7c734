package dev.statekit.harness.engine;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A job while one engine runs it: what an engine must supply for a new kind of job.
 *
 * <pre>{@code
 * Trace<I, O> trace = Playback.play(job, scenario, "in memory", () -> new MyQuery<>(job));
 * }</pre>
 */
public interface Query<I, O> extends AutoCloseable {

    /** The part of a batch's trace that only the engine knows. */
    record Outcome<I, O>(long clock, long watermark, List<I> late, List<O> output, Map<Object, Integer> state) {}

    Outcome<I, O> batch(List<I> events, long clock);

    /** Gives Spark the chance to run a batch with no data. */
    Optional<Outcome<I, O>> idle(long clock);

    /** Stops. The next call starts from the checkpoint. */
    void stop();

    /** Called after {@link #stop()}: runs the latest batch again from the state before it. */
    Outcome<I, O> replay();

    @Override
    void close();
}

package dev.statekit.harness.internals.engine;

import dev.statekit.harness.internals.value.StateSize;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.trace.StateEntry;
import dev.statekit.harness.trace.StateSnapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import scala.Tuple2;

/** A job while one engine runs it: what an engine must supply for a new kind of job. */
public interface Query<I, O> extends AutoCloseable {

    /** The part of a batch's trace that only the engine knows. */
    record Outcome<I, O>(
            long clock,
            long watermark,
            List<I> late,
            List<O> output,
            StateSnapshot state,
            Map<String, Long> dropped,
            Map<String, Long> watermarks) {
        public Outcome(long clock, long watermark, List<I> late, List<O> output, StateSnapshot state) {
            this(clock, watermark, late, output, state, Map.of(), Map.of());
        }
    }

    /** From each key with its state. */
    static StateSnapshot stateOfDStream(List<Tuple2<?, ?>> held) {
        return new StateSnapshot(() -> held.stream()
                .map(pair -> new StateEntry(
                        "DStream", "", () -> Values.identity(pair._1()), pair::_2, StateSize.of(pair._2()), -1))
                .toList());
    }

    Outcome<I, O> batch(List<I> events, long clock);

    /** Gives Spark the chance to run a batch with no data. */
    Optional<Outcome<I, O>> idle(long clock);

    /** Called while the query runs: the next batch has at least this watermark. */
    default void raiseWatermark(long watermark) {}

    /** What the job's own sink holds, if the job can read that back. */
    default Optional<List<?>> stored() {
        return Optional.empty();
    }

    /** Stops. The next call starts from the checkpoint. */
    void stop();

    /** Called after {@link #stop()}: runs the latest batch again from the state before it. */
    Outcome<I, O> replay();

    @Override
    void close();
}

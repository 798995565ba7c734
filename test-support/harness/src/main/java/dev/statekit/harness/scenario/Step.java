package dev.statekit.harness.scenario;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * One thing that happens to a job.
 *
 * <pre>{@code
 * long restarts = scenario.steps().stream().filter(Step.Restart.class::isInstance).count();
 * }</pre>
 */
public sealed interface Step<I> {

    /** One batch runs on these events, which may be none. */
    record Batch<I>(List<I> events) implements Step<I> {
        public Batch {
            events = List.copyOf(events);
        }
    }

    /** The processing-time clock moves forward. Nothing else moves it. */
    record Wait<I>(Duration duration) implements Step<I> {
        public Wait {
            if (duration.toMillis() <= 0) {
                throw new IllegalArgumentException("The clock must move forward by 1 ms or more, not " + duration);
            }
        }
    }

    /** The watermark rises to this time, as a later event would make it, and a batch runs with no events. */
    record Watermark<I>(Instant time) implements Step<I> {}

    /** The job stops cleanly and starts again from its checkpoint. */
    record Restart<I>() implements Step<I> {}

    /** The latest batch reached the sink, its commit was lost, and it runs again. Before any batch, nothing happens. */
    record Replay<I>() implements Step<I> {}
}

package dev.statekit.harness.rules;

import dev.statekit.harness.internals.job.EventTime;
import dev.statekit.harness.internals.job.QueryDefinition;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.streaming.OutputMode;

/** What a whole run comes to, for rules that compare runs whose batches differ. */
final class Results {
    private Results() {}

    static OutputMode modeOf(Trace<?, ?> trace) {
        return trace.job().definition() instanceof QueryDefinition<?, ?> query
                ? query.planned().mode
                : OutputMode.Append();
    }

    /** Whether later rows replace earlier ones. */
    static boolean areUpdates(Trace<?, ?> trace) {
        return modeOf(trace).equals(OutputMode.Update())
                && ((QueryDefinition<?, ?>) trace.job().definition())
                        .planned()
                        .wiring
                        .aggregates();
    }

    /** The rows that a sink ends up with; in Update mode, with those that they replaced. */
    static <O> List<O> of(Trace<?, O> trace) {
        return modeOf(trace).equals(OutputMode.Complete()) && !trace.batches().isEmpty()
                ? trace.last().output()
                : trace.output();
    }

    static boolean hasLateRows(Trace<?, ?> trace) {
        return trace.batches().stream().anyMatch(batch -> !batch.dropped().isEmpty())
                || !stragglers(trace).isEmpty();
    }

    /**
     * The run without the events that were admitted though the watermark had passed them. Spark promises nothing for
     * those: one may count in some of its windows, or miss a session that has just closed.
     */
    static <I, O> Trace<I, O> withoutStragglers(Trace<I, O> given) {
        Trace<I, O> trace = given;
        for (Set<I> gone = stragglers(trace); !gone.isEmpty(); gone = stragglers(trace)) {
            Set<I> these = gone;
            trace = given.rerun(trace.scenario()
                    .mapBatches(events -> events.stream()
                            .filter(event -> !these.contains(event))
                            .toList()));
        }
        return trace;
    }

    private static <I> Set<I> stragglers(Trace<I, ?> trace) {
        Set<I> found = Collections.newSetFromMap(new IdentityHashMap<>());
        if (trace.job().definition() instanceof QueryDefinition<I, ?> query
                && query.eventTime().isPresent()) {
            EventTime<I> time = query.eventTime().get();
            long previous = 0;
            for (BatchTrace<I, ?> batch : trace.committed()) {
                for (I event : previous == 0 ? List.<I>of() : batch.admitted()) {
                    long micros = time.micros().applyAsLong(event);
                    if (micros != EventTime.NONE && micros <= previous * 1000) {
                        found.add(event);
                    }
                }
                previous = batch.watermark();
            }
        }
        return found;
    }
}

package dev.statekit.harness.rules;

import dev.statekit.harness.internals.evidence.Evidence;
import dev.statekit.harness.internals.evidence.Situation;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.job.EventTime;
import dev.statekit.harness.internals.job.StreamDefinition;
import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/** The rule that only late events are dropped. */
final class OnTimeRows {
    private OnTimeRows() {}

    static <I, O> void require(Trace<I, O> trace, Duration lateness) {
        Definition<I, O> job = trace.job().definition();
        EventTime<I> time = job.requireEventTime();
        Situation nearlyLate = new Situation(
                Situation.Need.LATENESS, "did an event come nearly " + Times.show(lateness) + " late", lateness);
        ToIntFunction<I> inputOf = event -> job instanceof StreamDefinition<I, O> stream ? stream.inputOf(event) : 0;
        Map<Integer, Long> newest = new HashMap<>();
        // If the query allows less than is promised, the events just inside the promise are the ones that matter.
        long margin = lateness.compareTo(time.lateness()) > 0 ? 1 : Math.max(lateness.toMillis(), 1000);
        long raised = 0;
        for (BatchTrace<I, O> batch : trace.committed()) {
            if (trace.scenario().steps().get(batch.step()) instanceof Step.Watermark<I> to) {
                raised = Math.max(raised, to.time().toEpochMilli());
            }
            Set<I> tooLate = Collections.newSetFromMap(new IdentityHashMap<>());
            List<I> timed = batch.input().stream()
                    .filter(event -> time.micros().applyAsLong(event) != EventTime.NONE)
                    .toList();
            for (I event : timed) {
                long limit = newest.getOrDefault(inputOf.applyAsInt(event), 0L) - lateness.toMillis();
                if (time.isLate(event, Math.max(limit, raised))) {
                    tooLate.add(event);
                }
                Evidence.need(nearlyLate, () -> !tooLate.contains(event) && time.millis(event) <= limit + margin);
            }
            List<I> lost = batch.late().stream()
                    .filter(event -> !tooLate.contains(event))
                    .toList();
            if (!lost.isEmpty() || (!batch.dropped().isEmpty() && tooLate.isEmpty())) {
                String operators = String.join(" and ", batch.dropped().keySet());
                throw Violation.of("A row that comes within the lateness must be kept.", trace)
                        .at(batch)
                        .because(
                                lost.isEmpty()
                                        ? operators + " dropped rows as late, though no event was more than "
                                                + Times.show(lateness) + " behind its input."
                                        : operators + " dropped " + Values.show(lost.get(0)) + ", which was less than "
                                                + Times.show(lateness) + " behind its input.");
            }
            timed.forEach(event -> newest.merge(inputOf.applyAsInt(event), time.millis(event), Math::max));
        }
    }
}

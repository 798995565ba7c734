package dev.statekit.harness.rules;

import dev.statekit.harness.internals.evidence.Evidence;
import dev.statekit.harness.internals.evidence.Situation;
import dev.statekit.harness.internals.job.Definition;
import dev.statekit.harness.internals.job.EventTime;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.StateEntry;
import dev.statekit.harness.trace.StateSnapshot;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules about what operators keep. */
final class StateRules {
    private static final int FEWEST_STEADY_BATCHES = 16;
    private static final Situation STEADY = new Situation(Situation.Need.STEADY_LOAD, "was the load long and steady");

    private StateRules() {}

    static <I, O> void requireEvicted(Trace<I, O> trace, Situation idleKey) {
        Definition<I, O> job = trace.job().definition();
        boolean byClock = job.followsTheClock() || job.runsAtIntervals();
        EventTime<I> time = byClock ? null : job.requireEventTime();
        long idle = idleKey.span().toMillis();
        String passed = ", and the " + (byClock ? "clock" : "watermark") + " is more than " + Times.show(idleKey.span())
                + " past that, but ";
        Map<Object, Long> lastSeen = new HashMap<>();
        // By batch number, the time of the newest event so far, which is the latest that a row written then can be
        // about.
        List<Long> newest = new ArrayList<>();
        long front = 0;
        for (BatchTrace<I, O> batch : trace.committed()) {
            for (I event : batch.admitted()) {
                long at = time == null ? batch.clock() : time.millis(event);
                // A query's keys are unknown, so each of its events stands for one.
                lastSeen.merge(job.hasKey() ? job.keyOrNone(event) : at, at, Math::max);
                front = Math.max(front, at);
            }
            // In a pack, other scenarios' events write rows too, and the watermark tells of those.
            newest.add(
                    time == null
                            ? batch.clock()
                            : Math.max(
                                    front, batch.watermark() + time.lateness().toMillis()));
            long due = (byClock ? batch.clock() : batch.watermark()) - idle;
            Evidence.need(
                    idleKey, () -> lastSeen.values().stream().anyMatch(last -> last != EventTime.NONE && last < due));
            for (Object key : batch.state().keySet()) {
                Long last = lastSeen.get(key);
                if (last != null && last < due) {
                    throw Violation.of("An idle key must leave state.", trace)
                            .at(batch)
                            .because("Key " + key + " was last seen at " + Times.show(last) + passed
                                    + "its state is still there.");
                }
            }
            for (StateEntry entry : batch.state().entries()) {
                if (!entry.isTheFunctions() && newest.get(entry.writtenIn()) < due) {
                    throw Violation.of("Idle state must leave every operator.", trace)
                            .at(batch)
                            .because(entry.operator() + " last wrote the row " + entry + " at "
                                    + Times.show(newest.get(entry.writtenIn())) + passed + "it still holds it.");
                }
            }
        }
    }

    static <I, O> void requireBounded(Trace<I, O> trace) {
        List<BatchTrace<I, O>> batches = trace.committed();
        if (Evidence.isSearching()) {
            // State may well grow all through a short or uneven scenario.
            boolean steady = isSteady(batches) && !trace.last().watermarks().containsValue(0L);
            Evidence.need(STEADY, () -> steady);
            if (!steady) {
                return;
            }
        }
        StateSnapshot early = batches.subList(0, (batches.size() + 3) / 4).stream()
                .map(BatchTrace::state)
                .max(Comparator.comparingLong(StateSnapshot::totalSize))
                .orElse(new StateSnapshot(List::of));
        long most = early.totalSize() + early.totalSize() / 4 + 16;
        for (BatchTrace<I, O> batch : batches.subList(batches.size() / 2, batches.size())) {
            if (batch.state().totalSize() > most) {
                throw Violation.of("Under steady load, state must stop growing.", trace)
                        .at(batch)
                        .because("State held at most " + early.totalSize()
                                + " bytes in the first quarter of the run, and "
                                + batch.state().totalSize() + " after batch " + batch.id() + ". "
                                + growth(early, batch.state()));
            }
        }
    }

    private static <I, O> boolean isSteady(List<BatchTrace<I, O>> batches) {
        List<Integer> sizes = batches.stream()
                .filter(batch -> batch.kind() != BatchTrace.Kind.IDLE)
                .map(batch -> batch.input().size())
                .toList();
        return sizes.size() >= FEWEST_STEADY_BATCHES && Set.copyOf(sizes).size() == 1 && sizes.get(0) > 0;
    }

    private static String growth(StateSnapshot early, StateSnapshot late) {
        Map<String, Long> grown = new HashMap<>();
        late.entries().forEach(entry -> grown.merge(entry.operator(), (long) entry.size(), Long::sum));
        early.entries().forEach(entry -> grown.merge(entry.operator(), (long) -entry.size(), Long::sum));
        String operator =
                Collections.max(grown.entrySet(), Map.Entry.comparingByValue()).getKey();
        return "What grows most is " + operator + ", from "
                + early.entriesOf(operator).size() + " to "
                + late.entriesOf(operator).size() + " entries.";
    }
}

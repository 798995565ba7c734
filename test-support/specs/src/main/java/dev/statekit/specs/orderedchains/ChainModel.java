package dev.statekit.specs.orderedchains;

import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import dev.statekit.specs.chains.ChainIdLedger;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;

/** The right result of lessons 08 and 09, worked out in one go from all events, and the rule that a trace gives it. */
public record ChainModel(Duration gap) implements Rule<Event, ChainedEvent> {
    private static final Comparator<Event> BY_TIME =
            Comparator.comparing(Event::getAt).thenComparing(Event::getId);

    /** Each distinct event's row, by event ID. A chain is named by its first event. */
    public Map<String, ChainedEvent> rows(Collection<Event> events) {
        List<Event> sorted = new ArrayList<>(events);
        sorted.sort(BY_TIME);
        Map<String, ChainedEvent> lastOfKey = new HashMap<>();
        Map<String, ChainedEvent> rows = new HashMap<>();
        for (Event event : sorted) {
            if (!rows.containsKey(event.getId())) {
                ChainedEvent last = lastOfKey.get(event.getKey());
                ChainedEvent row =
                        last == null || event.getAt().isAfter(last.getAt().plus(gap))
                                ? ChainedEvent.of(event, event.getId(), 1)
                                : ChainedEvent.of(event, last.getChainId(), last.getPosition() + 1);
                lastOfKey.put(event.getKey(), row);
                rows.put(event.getId(), row);
            }
        }
        return rows;
    }

    @Override
    public void check(Trace<Event, ChainedEvent> trace) {
        Map<String, ChainedEvent> right = rows(trace.admitted());
        ChainIdLedger ledger = new ChainIdLedger(trace);
        Set<String> out = new HashSet<>();
        PriorityQueue<Event> waiting = new PriorityQueue<>(BY_TIME);
        for (BatchTrace<Event, ChainedEvent> batch : trace.committed()) {
            for (ChainedEvent row : batch.output()) {
                if (!right.containsKey(row.getId()) || !out.add(row.getId())) {
                    throw Violation.of("Each admitted event comes out once, and nothing else does.", trace)
                            .at(batch)
                            .because("This row is one too many: " + row);
                }
            }
            waiting.addAll(batch.admitted());
            while (!waiting.isEmpty() && waiting.element().getAt().toEpochMilli() < batch.watermark()) {
                Event due = waiting.remove();
                if (!out.contains(due.getId())) {
                    throw Violation.of("An event is out once the watermark has passed it.", trace)
                            .at(batch)
                            .because("The watermark is " + Times.show(batch.watermark()) + ", and " + due
                                    + " has not come out. Was it lost, or does it still wait? A key with no new data is"
                                    + " called only for a timeout or timer that it set.");
                }
            }
            // A missing event shifts the positions after it, so places are judged last.
            for (ChainedEvent row : batch.output()) {
                ChainedEvent expected = Objects.requireNonNull(right.get(row.getId()));
                requirePlace(trace, batch, expected, row);
                ledger.enter(batch, row, expected.getChainId(), row.getChainId());
            }
        }
    }

    /** A row that comes out early may be right by luck, but an earlier event could still have arrived. */
    static void requireNothingEarly(Trace<Event, ChainedEvent> trace) {
        for (BatchTrace<Event, ChainedEvent> batch : trace.committed()) {
            for (ChainedEvent row : batch.output()) {
                if (row.getAt().toEpochMilli() > batch.watermark()) {
                    throw Violation.of("An event waits until the watermark reaches it.", trace)
                            .at(batch)
                            .because(row.getId() + " came out while an earlier event could still arrive.");
                }
            }
        }
    }

    /** A wiring that hides events from the watermark would otherwise never owe their rows. */
    static Rule<Event, ChainedEvent> watermarkTrailsBy(Duration lateness) {
        return trace -> {
            long expected = 0;
            for (BatchTrace<Event, ChainedEvent> batch : trace.committed()) {
                if (batch.watermark() != expected) {
                    throw Violation.of(
                                    "The watermark is the newest time in earlier batches, minus the lateness.", trace)
                            .at(batch)
                            .because(
                                    "It should be " + Times.show(expected) + ". Does the query drop or change events?");
                }
                for (Event event : batch.input()) {
                    expected = Math.max(expected, event.getAt().minus(lateness).toEpochMilli());
                }
            }
        };
    }

    private static void requirePlace(
            Trace<Event, ChainedEvent> trace,
            BatchTrace<Event, ChainedEvent> batch,
            ChainedEvent expected,
            ChainedEvent row) {
        Event event = new Event(expected.getKey(), expected.getId(), expected.getType(), expected.getAt());
        if (!ChainedEvent.of(event, row.getChainId(), row.getPosition()).equals(row)) {
            throw Violation.of("A row keeps its event's key, ID, type and time.", trace)
                    .at(batch)
                    .expected(List.of(event + " of type " + event.getType()))
                    .actual(List.of(row + " of type " + row.getType()));
        }
        if (row.getPosition() != expected.getPosition()) {
            throw Violation.of(
                            "Positions count a key's distinct events by time, then ID, and start again after a step"
                                    + " greater than the gap.",
                            trace)
                    .at(batch)
                    .expected(List.of(event + " is #" + expected.getPosition()))
                    .actual(List.of(event + " is #" + row.getPosition()));
        }
    }
}

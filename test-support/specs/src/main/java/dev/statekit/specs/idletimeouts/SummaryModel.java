package dev.statekit.specs.idletimeouts;

import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import dev.statekit.specs.chains.ChainIdLedger;
import dev.statekit.specs.chains.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The right result of lesson 07, batch by batch. It names each chain by its first event. */
record SummaryModel(Duration timeout) implements Rule<Event, ChainSummary> {

    private record Chain(String name, long count, int lastBatch, long lastClock) {}

    @Override
    public void check(Trace<Event, ChainSummary> trace) {
        Map<String, Chain> open = new HashMap<>();
        ChainIdLedger ledger = new ChainIdLedger(trace);
        for (BatchTrace<Event, ChainSummary> batch : trace.committed()) {
            for (Event event : batch.input()) {
                open.merge(
                        event.getKey(),
                        new Chain(event.getId(), 1, batch.id(), batch.clock()),
                        (old, one) -> new Chain(old.name, old.count + 1, one.lastBatch, one.lastClock));
            }
            List<ChainSummary> expected = new ArrayList<>();
            open.forEach((key, chain) -> {
                if (chain.lastBatch == batch.id() || isIdle(chain, batch)) {
                    expected.add(new ChainSummary(key, "", chain.count, isIdle(chain, batch)));
                }
            });
            Rules.requireRows(
                    "A chain gives an open summary in each batch with events, and one closed summary once it has been"
                            + " idle for more than the timeout.",
                    trace,
                    batch,
                    expected,
                    batch.output().stream()
                            .map(row -> new ChainSummary(row.getKey(), "", row.getCount(), row.isClosed()))
                            .toList());
            for (ChainSummary row : batch.output()) {
                ledger.enter(batch, row, Objects.requireNonNull(open.get(row.getKey())).name, row.getChainId());
            }
            open.values().removeIf(chain -> isIdle(chain, batch));
        }
    }

    private boolean isIdle(Chain chain, BatchTrace<?, ?> batch) {
        return batch.clock() > chain.lastClock + timeout.toMillis();
    }
}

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

/**
 * The right summaries of chains that end in processing time, batch by batch. It names each chain by its first event.
 *
 * @param byTtl whether chains expire silently, as in lesson 09, rather than close on a timeout, as in lesson 07
 */
public record SummaryModel(Duration timeout, boolean byTtl) implements Rule<Event, ChainSummary> {

    SummaryModel(Duration timeout) {
        this(timeout, false);
    }

    private record Chain(String name, long count, int lastBatch, long lastClock) {}

    @Override
    public void check(Trace<Event, ChainSummary> trace) {
        Map<String, Chain> open = new HashMap<>();
        ChainIdLedger ledger = new ChainIdLedger(trace);
        for (BatchTrace<Event, ChainSummary> batch : trace.committed()) {
            if (byTtl) {
                // A value is gone for the first batch that reaches its expiry, whether or not that has data for it.
                open.values().removeIf(chain -> batch.clock() >= chain.lastClock + timeout.toMillis());
            }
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
                    byTtl
                            ? "A visit gives a summary in each batch with events, and lasts until it has been idle for the TTL."
                            : "A chain gives an open summary in each batch with events, and one closed summary once it has been"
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

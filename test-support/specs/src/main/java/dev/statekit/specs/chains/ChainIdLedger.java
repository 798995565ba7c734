package dev.statekit.specs.chains;

import dev.statekit.harness.report.Violation;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds an answer's IDs, whatever they look like, to a model's chains: one ID for each, and never one for two. */
public final class ChainIdLedger {
    private final Trace<?, ?> trace;
    private final Map<Object, Seen> byChain = new HashMap<>();
    private final Map<String, Seen> byId = new HashMap<>();

    private record Seen(Object chain, String id, Object row) {}

    public ChainIdLedger(Trace<?, ?> trace) {
        this.trace = trace;
    }

    /** Notes that the answer gave this ID to a row that the model puts in this chain. */
    public void enter(BatchTrace<?, ?> batch, Object row, Object chain, @Nullable String id) {
        if (id == null || id.isBlank()) {
            throw Violation.of("Every row has a chain ID.", trace).at(batch).because("This one has none: " + row);
        }
        Seen seen = new Seen(chain, id, row);
        Seen sameChain = byChain.putIfAbsent(chain, seen);
        if (sameChain != null && !sameChain.id.equals(id)) {
            throw Violation.of("A chain keeps one ID.", trace)
                    .at(batch)
                    .because("These rows are of one chain:\n  " + sameChain.row + "\n  " + row);
        }
        Seen sameId = byId.putIfAbsent(id, seen);
        if (sameId != null && !sameId.chain.equals(chain)) {
            throw Violation.of("Different chains have different IDs.", trace)
                    .at(batch)
                    .because("These rows are of two chains:\n  " + sameId.row + "\n  " + row);
        }
    }
}

package dev.statekit.harness.internals.evidence;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The situations that one search's rules asked for, and which of them occurred. Rules reach it through their thread, so
 * that it does not matter how they are wrapped or combined. Outside a search there is none, and nothing is asked.
 */
public final class Evidence {
    private static final ThreadLocal<@Nullable Evidence> CURRENT = new ThreadLocal<>();

    private final Map<Situation, Boolean> occurred = new LinkedHashMap<>();
    private volatile boolean packed;

    /** The test is made only until it has held once. */
    public static void need(Situation situation, BooleanSupplier holdsHere) {
        Evidence evidence = CURRENT.get();
        if (evidence != null && !evidence.occurred.getOrDefault(situation, false)) {
            evidence.occurred.put(situation, holdsHere.getAsBoolean());
        }
    }

    public static boolean isSearching() {
        return CURRENT.get() != null;
    }

    /** Whether reruns share a query, as they can only if their watermarks agree. */
    public static boolean isPacked() {
        Evidence evidence = CURRENT.get();
        return evidence != null && evidence.packed;
    }

    public void gather(boolean inAPack, Runnable check) {
        Evidence outer = CURRENT.get();
        CURRENT.set(this);
        packed = inAPack;
        try {
            check.run();
        } finally {
            CURRENT.set(outer);
        }
    }

    public List<Situation> missing() {
        return occurred.keySet().stream()
                .filter(each -> !occurred.getOrDefault(each, false))
                .toList();
    }
}

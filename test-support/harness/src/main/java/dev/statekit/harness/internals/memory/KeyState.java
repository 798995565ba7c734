package dev.statekit.harness.internals.memory;

import dev.statekit.harness.internals.value.Values;
import dev.statekit.harness.trace.StateEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a processor holds for one key. A value, a list and a map are all stored as named sets of cells. */
final class KeyState<K> {
    static final long NEVER = Long.MAX_VALUE;
    private static final int TIMER_SIZE = 8;
    private static final String OPERATOR = "transformWithState";

    final K key;
    final NavigableSet<Long> timers = new TreeSet<>();
    final List<Leftover> leftovers = new ArrayList<>();
    private final Map<String, Map<Object, Cell>> variables = new HashMap<>(4);

    /** One encoded value, with its encoded key if it is a map's. */
    record Cell(Variable<?> variable, @Nullable Object key, Object value, int size, long expiry) {}

    /**
     * In Spark 4.2, {@code MapState.removeKey} leaves the entry's expiry in the TTL index. When that comes due, it
     * deletes whatever was put under the same map key since. A test should show that loss, so it is kept here too.
     */
    record Leftover(String variable, Object id, long expiry) {}

    KeyState(K key) {
        this.key = key;
    }

    KeyState<K> copy() {
        KeyState<K> copy = new KeyState<>(key);
        copy.timers.addAll(timers);
        copy.leftovers.addAll(leftovers);
        variables.forEach((name, cells) -> copy.variables.put(name, new LinkedHashMap<>(cells)));
        return copy;
    }

    /** In the order in which they were first written. */
    Map<Object, Cell> cells(String variable) {
        return variables.computeIfAbsent(variable, unused -> new LinkedHashMap<>(4));
    }

    void expire(long clock) {
        for (Leftover due : List.copyOf(leftovers)) {
            Cell lost = due.expiry <= clock ? cells(due.variable).remove(due.id) : null;
            if (lost != null) {
                // The entry that is lost leaves its own expiry behind in turn.
                leftovers.add(new Leftover(due.variable, due.id, lost.expiry));
            }
        }
        leftovers.removeIf(each -> each.expiry <= clock);
        variables.values().forEach(cells -> cells.values().removeIf(cell -> cell.expiry <= clock));
    }

    boolean isEmpty() {
        for (Map<Object, Cell> cells : variables.values()) {
            if (!cells.isEmpty()) {
                return false;
            }
        }
        return timers.isEmpty();
    }

    /** Adds itself, its cells and its timers. Only this much is done for every batch, since most are never read. */
    void listInto(List<Object> held) {
        held.add(this);
        variables.values().forEach(cells -> held.addAll(cells.values()));
        held.addAll(timers);
    }

    static List<StateEntry> entries(List<Object> held) {
        List<StateEntry> entries = new ArrayList<>();
        Supplier<@Nullable Object> key = () -> null;
        for (Object item : held) {
            if (item instanceof KeyState<?> state) {
                key = () -> Values.key(state.key);
            } else if (item instanceof Cell cell) {
                entries.add(new StateEntry(
                        OPERATOR, cell.variable.name(), key, () -> cell.variable.contentOf(cell), cell.size, -1));
            } else {
                entries.add(new StateEntry(
                        OPERATOR, "timer", key, () -> Instant.ofEpochMilli((Long) item), TIMER_SIZE, -1));
            }
        }
        return entries;
    }
}

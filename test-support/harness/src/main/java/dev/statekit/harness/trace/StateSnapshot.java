package dev.statekit.harness.trace;

import dev.statekit.harness.internals.value.Kind;
import dev.statekit.harness.internals.value.Values;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All state after a batch. As a map, it has the state function's keys, each with its size.
 *
 * <pre>{@code
 * boolean evicted = !trace.last().state().containsKey("a");
 * List<StateEntry> everything = trace.last().state().entries();
 * }</pre>
 */
public final class StateSnapshot extends AbstractMap<Object, Integer> {
    private final Supplier<List<StateEntry>> source;
    private volatile @Nullable List<StateEntry> entries;
    private volatile @Nullable Map<Object, Integer> sizes;

    /**
     * A trace has one for every batch and most are never read, so the entries are made on demand.
     *
     * @hidden
     */
    public StateSnapshot(Supplier<List<StateEntry>> source) {
        this.source = source;
    }

    /** What every operator holds. */
    public List<StateEntry> entries() {
        List<StateEntry> known = entries;
        if (known == null) {
            known = Collections.unmodifiableList(source.get());
            entries = known;
        }
        return known;
    }

    /** What one operator holds, by {@link StateEntry#operator()}. */
    public List<StateEntry> entriesOf(String operator) {
        return entries().stream()
                .filter(entry -> entry.operator().equals(operator))
                .toList();
    }

    /**
     * The entries in a form that two engines must agree on. A state function's values count by their size, since one
     * engine may hold a bean where the other holds a row. So do lists, which are in the order of arrival.
     *
     * @hidden
     */
    public List<Object> contents() {
        return entries().stream()
                .<Object>map(entry -> Arrays.asList(
                        entry.operator(),
                        entry.part(),
                        entry.key(),
                        entry.isTheFunctions() || hasOrder(entry.value()) ? entry.size() : entry.value()))
                .toList();
    }

    private static boolean hasOrder(@Nullable Object value) {
        return value != null
                && Kind.of(value) != Kind.ATOM
                && (Kind.of(value) == Kind.SEQUENCE
                        || Kind.parts(value).stream().anyMatch(StateSnapshot::hasOrder));
    }

    /** The size of all entries together. */
    public long totalSize() {
        return entries().stream().mapToLong(StateEntry::size).sum();
    }

    @Override
    public @Nullable Integer get(@Nullable Object key) {
        Integer size = sizes().get(Values.key(key));
        return size != null ? size : sizes().get(Values.identity(key));
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public Set<Entry<Object, Integer>> entrySet() {
        return sizes().entrySet();
    }

    private Map<Object, Integer> sizes() {
        Map<Object, Integer> known = sizes;
        if (known == null) {
            Map<Object, Integer> byKey = new HashMap<>();
            for (StateEntry entry : entries()) {
                if (entry.isTheFunctions()) {
                    byKey.merge(Objects.requireNonNull(entry.identity()), entry.size(), Integer::sum);
                }
            }
            known = Collections.unmodifiableMap(byKey);
            sizes = known;
        }
        return known;
    }
}

package dev.statekit.harness.memory;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The size of each key's state after a batch. A trace keeps one for every batch, so it is hashed only if it is read. */
final class Sizes extends AbstractMap<Object, Integer> {
    private final Object[] keys;
    private final int[] sizes;
    private int count;
    private volatile @Nullable Map<Object, Integer> hashed;

    Sizes(int mostKeys) {
        keys = new Object[mostKeys];
        sizes = new int[mostKeys];
    }

    /** For a key that is not in yet, and before the first read. */
    void add(Object key, int size) {
        keys[count] = key;
        sizes[count++] = size;
    }

    @Override
    public int size() {
        return count;
    }

    @Override
    public @Nullable Integer get(@Nullable Object key) {
        return hashed().get(key);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return hashed().containsKey(key);
    }

    @Override
    public Set<Entry<Object, Integer>> entrySet() {
        return hashed().entrySet();
    }

    private Map<Object, Integer> hashed() {
        Map<Object, Integer> map = hashed;
        if (map == null) {
            map = new HashMap<>();
            for (int i = 0; i < count; i++) {
                map.put(keys[i], sizes[i]);
            }
            map = Collections.unmodifiableMap(map);
            hashed = map;
        }
        return map;
    }
}

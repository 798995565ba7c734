package dev.statekit.harness.trace;

import dev.statekit.harness.scenario.Values;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The size that a trace gives to state which is a plain Java object: a text's length, and 8 for any other value in it.
 *
 * <pre>{@code
 * StateSize.of(List.of("abc", 1L)); // 11
 * }</pre>
 */
public final class StateSize {
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Values.fields(type).stream()
                    .filter(field -> !java.lang.reflect.Modifier.isTransient(field.getModifiers()))
                    .filter(Field::trySetAccessible)
                    .toList();
        }
    };

    /** Ends the walk round a cycle. */
    private final Set<Object> above = Collections.newSetFromMap(new IdentityHashMap<>(4));

    private StateSize() {}

    public static int of(@Nullable Object state) {
        return new StateSize().measure(state);
    }

    private int measure(@Nullable Object value) {
        if (value instanceof CharSequence text) {
            return text.length();
        }
        if (value == null || value instanceof Number || value instanceof Enum || !above.add(value)) {
            return 8;
        }
        int size = 0;
        if (value instanceof Map<?, ?> map) {
            size = measure(map.keySet()) + measure(map.values());
        } else if (value instanceof Collection<?> items) {
            size = items.stream().mapToInt(this::measure).sum();
        } else if (value.getClass().isArray()) {
            size = IntStream.range(0, Array.getLength(value))
                    .map(i -> measure(Array.get(value, i)))
                    .sum();
        } else if (value.getClass().getModule().isNamed()) {
            size = 8;
        } else {
            for (Field field : FIELDS.get(value.getClass())) {
                size += measure(Values.read(field, value));
            }
        }
        above.remove(value);
        return size;
    }
}

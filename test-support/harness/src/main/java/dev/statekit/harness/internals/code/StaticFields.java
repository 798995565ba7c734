package dev.statekit.harness.internals.code;

import dev.statekit.harness.internals.value.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The static fields in the source files of a job's code. A real restart is a new JVM, so engines undo what a run wrote
 * to them. A cache survives that unharmed; hidden state does not.
 */
public final class StaticFields {
    private final List<Field> fields;
    private final Set<String> written = new ConcurrentSkipListSet<>();

    public StaticFields(Class<?>... types) {
        fields = Arrays.stream(types)
                .filter(type -> !type.getModule().isNamed())
                .flatMap(type -> Arrays.stream(type.getNestMembers()))
                .distinct()
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(field -> Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                .filter(field -> !Modifier.isFinal(field.getModifiers())
                        || !field.getType().isPrimitive())
                .toList();
    }

    /** Notes what the fields hold now, and returns the action that puts it back. */
    public Runnable remember() {
        List<Runnable> undo = new ArrayList<>();
        for (Field field : fields) {
            Object value = Fields.read(field, null);
            if (!Modifier.isFinal(field.getModifiers())) {
                undo.add(restorer(
                        field, () -> new Same(Fields.read(field, null)), old -> Fields.write(field, null, old.value)));
            }
            if (value instanceof Map<?, ?> map) {
                undo.add(entriesRestorer(field, map));
            } else if (value instanceof Collection<?> items) {
                undo.add(itemsRestorer(field, items));
            } else if (value instanceof AtomicLong number) {
                undo.add(restorer(field, number::get, number::set));
            } else if (value instanceof AtomicInteger number) {
                undo.add(restorer(field, number::get, number::set));
            }
        }
        return () -> undo.forEach(Runnable::run);
    }

    /** One sentence for each field that a run has changed. */
    public List<String> suspects() {
        return written.stream()
                .map(name -> "The code changes the static field " + name
                        + ". A restart loses it, and each executor has its own.")
                .toList();
    }

    private <K, V> Runnable entriesRestorer(Field field, Map<K, V> map) {
        return this.<Map<K, V>>restorer(field, () -> new LinkedHashMap<>(map), old -> {
            map.clear();
            map.putAll(old);
        });
    }

    private <T> Runnable itemsRestorer(Field field, Collection<T> items) {
        return this.<List<T>>restorer(field, () -> new ArrayList<>(items), old -> {
            items.clear();
            items.addAll(old);
        });
    }

    private <T> Runnable restorer(Field field, Supplier<T> read, Consumer<T> write) {
        T before = read.get();
        return () -> {
            if (!Objects.equals(before, read.get())) {
                written.add(field.getDeclaringClass().getSimpleName() + "." + field.getName());
                write.accept(before);
            }
        };
    }

    /** Lets a null be remembered. */
    private record Same(@Nullable Object value) {}
}

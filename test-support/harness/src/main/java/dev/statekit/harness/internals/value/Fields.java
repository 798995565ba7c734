package dev.statekit.harness.internals.value;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/** Reads and writes fields whatever their access. */
public final class Fields {
    private static final ClassValue<List<Field>> CONTENT = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return of(type).stream()
                    .filter(field -> !Modifier.isTransient(field.getModifiers()) && !field.isSynthetic())
                    .filter(Field::trySetAccessible)
                    .toList();
        }
    };

    private Fields() {}

    /** The instance fields of a class and its parents, in declaration order. */
    public static List<Field> of(Class<?> type) {
        return Arrays.stream(FieldUtils.getAllFields(type))
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
    }

    /** Those that say what an object is: no transient field, and no link to an outer object. */
    public static List<Field> content(Class<?> type) {
        return CONTENT.get(type);
    }

    /** {@code owner} is null for a static field. */
    public static @Nullable Object read(Field field, @Nullable Object owner) {
        try {
            return FieldUtils.readField(field, owner, true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot read " + field, e);
        }
    }

    /** Writes a field that {@link #read} has opened. */
    public static void write(Field field, @Nullable Object owner, @Nullable Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot write " + field, e);
        }
    }
}

package dev.statekit.harness.scenario;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/**
 * Compares and prints rows by their content, since many beans define neither {@code equals} nor {@code toString}.
 *
 * <pre>{@code
 * boolean same = Values.identity(left).equals(Values.identity(right));
 * }</pre>
 */
public final class Values {
    private static final Object NULL = List.of();
    private static final ClassValue<Boolean> HAS_EQUALS = overrides("equals", Object.class);
    private static final ClassValue<Boolean> HAS_TO_STRING = overrides("toString");

    private Values() {}

    /** The value itself if it defines {@code equals}, and otherwise a stand-in that is equal when the content is. */
    public static Object identity(@Nullable Object value) {
        if (value == null) {
            return NULL;
        }
        // The usual keys, and far quicker to tell than an interface.
        if (value instanceof String || value instanceof Long) {
            return value;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(Values::identity).toList();
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .collect(Collectors.toMap(e -> identity(e.getKey()), e -> identity(e.getValue())));
        }
        return HAS_EQUALS.get(value.getClass()) ? value : parts(value, Values::identity);
    }

    public static String show(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Values::show).toList().toString();
        }
        return value == null || HAS_TO_STRING.get(value.getClass())
                ? String.valueOf(value)
                : value.getClass().getSimpleName() + parts(value, Values::show);
    }

    /** The instance fields of a class and its parents, in declaration order. */
    public static List<Field> fields(Class<?> type) {
        return Arrays.stream(FieldUtils.getAllFields(type))
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
    }

    /** Reads a field whatever its access; {@code owner} is null for a static one. */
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

    /** An array's elements or an object's fields. */
    static <T> List<T> parts(Object value, Function<@Nullable Object, T> convert) {
        List<T> parts = new ArrayList<>();
        if (value.getClass().isArray()) {
            IntStream.range(0, java.lang.reflect.Array.getLength(value))
                    .forEach(i -> parts.add(convert.apply(java.lang.reflect.Array.get(value, i))));
        } else {
            fields(value.getClass()).forEach(field -> parts.add(convert.apply(read(field, value))));
        }
        return parts;
    }

    private static ClassValue<Boolean> overrides(String method, Class<?>... parameters) {
        return new ClassValue<>() {
            @Override
            protected Boolean computeValue(Class<?> type) {
                try {
                    return type.getMethod(method, parameters).getDeclaringClass() != Object.class;
                } catch (NoSuchMethodException e) {
                    throw new LinkageError("Every class has " + method, e);
                }
            }
        };
    }
}

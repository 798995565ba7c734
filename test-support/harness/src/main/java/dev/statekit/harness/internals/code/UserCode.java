package dev.statekit.harness.internals.code;

import dev.statekit.harness.internals.value.Fields;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.SerializationException;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;
import org.objenesis.instantiator.ObjectInstantiator;

/** A user's function as executors get it: through Java serialization, anew for every task. */
public final class UserCode<F extends Serializable> {
    private static final int DEEPEST = 8;

    private final F original;
    private volatile @Nullable Supplier<F> shortcut;

    public UserCode(F original) {
        this.original = original;
    }

    public Class<?> type() {
        return original.getClass();
    }

    /** A copy that remembers nothing. Serializing costs more than a batch, so it is repeated only where it must be. */
    public F fresh() {
        Supplier<F> known = shortcut;
        if (known != null) {
            return known.get();
        }
        F copy = serializedCopy();
        if (isImmutable(copy, 0)) {
            shortcut = () -> copy;
        } else if (!copy.getClass().isRecord() && !copy.getClass().isHidden() && holdsOnlyImmutables(copy, 0)) {
            shortcut = fieldCopies(copy);
            return fresh();
        }
        return copy;
    }

    @SuppressWarnings("unchecked") // The instance is of the template's own class.
    private static <F> Supplier<F> fieldCopies(F template) {
        ObjectInstantiator<?> blanks = new ObjenesisStd(false).getInstantiatorOf(template.getClass());
        Map<Field, Object> values = new HashMap<>();
        for (Field field : Fields.of(template.getClass())) {
            Optional.ofNullable(Fields.read(field, template)).ifPresent(value -> values.put(field, value));
        }
        return () -> {
            Object copy = blanks.newInstance();
            values.forEach((field, value) -> Fields.write(field, copy, value));
            return (F) copy;
        };
    }

    private F serializedCopy() {
        try {
            return SerializationUtils.clone(original);
        } catch (SerializationException e) {
            if (e.getCause() instanceof NotSerializableException cause) {
                throw notSerializable(cause);
            }
            throw e;
        }
    }

    public static IllegalArgumentException notSerializable(NotSerializableException cause) {
        return new IllegalArgumentException(
                "Spark cannot send the function to its executors: it holds a " + cause.getMessage()
                        + ", which is not Serializable. An inner class holds its outer object, and so does a"
                        + " lambda that uses an instance field or method. Make those static.",
                cause);
    }

    public static boolean isImmutable(@Nullable Object value) {
        return isImmutable(value, 0);
    }

    private static boolean isImmutable(@Nullable Object value, int depth) {
        if (value == null || value instanceof String || value instanceof Enum) {
            return true;
        }
        Class<?> type = value.getClass();
        if (ClassUtils.isPrimitiveWrapper(type) || type.getPackageName().equals("java.time")) {
            return true;
        }
        return holdsOnlyImmutables(value, depth)
                && Fields.of(type).stream().allMatch(field -> Modifier.isFinal(field.getModifiers()));
    }

    private static boolean holdsOnlyImmutables(Object value, int depth) {
        return depth < DEEPEST
                && !value.getClass().isArray()
                && !value.getClass().getModule().isNamed()
                && Fields.of(value.getClass()).stream()
                        .allMatch(
                                field -> field.trySetAccessible() && isImmutable(Fields.read(field, value), depth + 1));
    }
}

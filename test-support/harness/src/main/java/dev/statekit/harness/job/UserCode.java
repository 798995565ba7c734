package dev.statekit.harness.job;

import dev.statekit.harness.scenario.Values;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.SerializationException;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * A user's function as executors get it: through Java serialization, anew for every task.
 *
 * <pre>{@code
 * MapFunction<Event, String> copy = new UserCode<>(function).fresh();
 * }</pre>
 */
public final class UserCode<F extends Serializable> {
    private static final int DEEPEST = 8;

    private final F original;
    private volatile @Nullable F reusable;

    public UserCode(F original) {
        this.original = original;
    }

    public Class<?> type() {
        return original.getClass();
    }

    /** A copy that remembers nothing. One that cannot change is made once, as copying costs more than a batch. */
    public F fresh() {
        F copy = reusable;
        if (copy != null) {
            return copy;
        }
        try {
            copy = SerializationUtils.clone(original);
        } catch (SerializationException e) {
            if (e.getCause() instanceof NotSerializableException cause) {
                throw new IllegalArgumentException(
                        "Spark cannot send the function to its executors: it holds a " + cause.getMessage()
                                + ", which is not Serializable. An inner class holds its outer object, and so does a"
                                + " lambda that uses an instance field or method. Make those static.",
                        e);
            }
            throw e;
        }
        if (isImmutable(copy, 0)) {
            reusable = copy;
        }
        return copy;
    }

    private static boolean isImmutable(@Nullable Object value, int depth) {
        if (value == null || value instanceof String || value instanceof Enum) {
            return true;
        }
        Class<?> type = value.getClass();
        if (ClassUtils.isPrimitiveWrapper(type) || type.getPackageName().equals("java.time")) {
            return true;
        }
        return depth < DEEPEST
                && !type.isArray()
                && !type.getModule().isNamed()
                && Values.fields(type).stream()
                        .allMatch(field -> Modifier.isFinal(field.getModifiers())
                                && field.trySetAccessible()
                                && isImmutable(Values.read(field, value), depth + 1));
    }
}

package dev.statekit.harness.internals.memory;

import java.io.Serializable;
import java.time.Instant;
import java.util.Arrays;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.SerializationUtils;

/** Copies a DStream's keys, values, state and rows as Spark moves them: through Java serialization. */
final class JavaCopies {
    /** Classes whose copies cannot be told from the original, and so are not worth making. */
    private static final ClassValue<Boolean> PLAIN = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return isAtom(type)
                    || (type.isRecord()
                            && Serializable.class.isAssignableFrom(type)
                            && Arrays.stream(type.getRecordComponents()).allMatch(part -> isAtom(part.getType())));
        }
    };

    private JavaCopies() {}

    @SuppressWarnings("unchecked") // A copy has its original's class.
    static <T> T of(T value) {
        if (value == null || PLAIN.get(value.getClass())) {
            return value;
        }
        if (value instanceof Serializable serializable) {
            return (T) SerializationUtils.clone(serializable);
        }
        throw new IllegalArgumentException("Spark stores a DStream's state and rows with Java serialization, and "
                + value.getClass().getName() + " does not implement Serializable.");
    }

    private static boolean isAtom(Class<?> type) {
        return type == String.class || type == Instant.class || type.isEnum() || ClassUtils.isPrimitiveOrWrapper(type);
    }
}

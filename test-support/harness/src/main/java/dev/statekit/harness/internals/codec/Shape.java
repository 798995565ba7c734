package dev.statekit.harness.internals.codec;

import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** How one node of an encoder stores its values. */
interface Shape {
    int FIXED_SIZE = 8;

    Object encode(Object value);

    Object decode(Object stored);

    int size(Object stored);

    /** Reads the named timestamp column of a value, if there is one. */
    default Optional<ToLongFunction<Object>> micros(String column) {
        return Optional.empty();
    }

    default @Nullable Object encodeOrNull(@Nullable Object value) {
        return value == null ? null : encode(value);
    }

    default @Nullable Object decodeOrNull(@Nullable Object stored) {
        return stored == null ? null : decode(stored);
    }

    default int sizeOrZero(@Nullable Object stored) {
        return stored == null ? 0 : size(stored);
    }
}

package dev.statekit.specs.check;

import java.util.function.Supplier;

/** Makes a new instance of an answer for each run, as a new process would, so that no field carries anything over. */
public record FreshAnswer<T>(Class<? extends T> type) implements Supplier<T> {

    @Override
    public T get() {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(type.getName() + " needs a public constructor with no arguments", e);
        }
    }
}

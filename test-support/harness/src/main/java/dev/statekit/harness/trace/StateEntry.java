package dev.statekit.harness.trace;

import dev.statekit.harness.internals.value.Values;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thing that an operator holds in state.
 *
 * <pre>{@code
 * trace.last().state().entries().forEach(entry -> System.out.println(entry.operator() + " holds " + entry));
 * }</pre>
 */
public final class StateEntry {
    private final String operator;
    private final String part;
    private final Supplier<? extends @Nullable Object> key;
    private final Supplier<? extends @Nullable Object> value;
    private final int size;
    private final int writtenIn;

    /**
     * Keys and values are decoded only when they are read.
     *
     * @param writtenIn the batch that last changed it, or -1 for an entry of the job's state function
     * @hidden
     */
    public StateEntry(
            String operator,
            String part,
            Supplier<? extends @Nullable Object> key,
            Supplier<? extends @Nullable Object> value,
            int size,
            int writtenIn) {
        this.operator = operator;
        this.part = part;
        this.key = key;
        this.value = value;
        this.size = size;
        this.writtenIn = writtenIn;
    }

    /** Such as {@code flatMapGroupsWithState}, {@code dropDuplicates}, {@code aggregate} or {@code join}. */
    public String operator() {
        return operator;
    }

    /** A state variable's name, {@code timeout}, {@code timer}, a join's {@code left} or {@code right}, or empty. */
    public String part() {
        return part;
    }

    public @Nullable Object key() {
        return Values.behind(key.get());
    }

    /** The key as the job tells it from others. */
    @Nullable
    Object identity() {
        return key.get();
    }

    /** Null where the key is all that is kept. */
    public @Nullable Object value() {
        return value.get();
    }

    /** A text's length, and 8 for any other value. */
    public int size() {
        return size;
    }

    /** Whether the job's own state function holds it, under one of the job's keys. */
    public boolean isTheFunctions() {
        return writtenIn < 0;
    }

    /**
     * For the harness itself.
     *
     * @hidden
     */
    public int writtenIn() {
        return writtenIn;
    }

    @Override
    public String toString() {
        Object held = value();
        return Values.show(key()) + (part.isEmpty() ? "" : " " + part) + (held == null ? "" : ": " + Values.show(held));
    }
}

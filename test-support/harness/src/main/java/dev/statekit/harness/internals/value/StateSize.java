package dev.statekit.harness.internals.value;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The size of state that is a plain Java object: a text's length, and 8 for any other value in it. */
public final class StateSize {
    private StateSize() {}

    public static int of(@Nullable Object state) {
        return measure(state, Collections.newSetFromMap(new IdentityHashMap<>(4)));
    }

    private static int measure(@Nullable Object value, Set<Object> above) {
        if (value instanceof CharSequence text) {
            return text.length();
        }
        if (value == null || Kind.of(value) == Kind.ATOM || !above.add(value)) {
            return 8;
        }
        int size = 0;
        for (Object part : Kind.parts(value)) {
            size += measure(part, above);
        }
        above.remove(value);
        return size;
    }
}

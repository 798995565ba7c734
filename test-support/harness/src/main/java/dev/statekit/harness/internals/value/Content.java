package dev.statekit.harness.internals.value;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.Product;

/** A value taken apart to any depth. It stands in for a value whose own {@code equals} would not do. */
final class Content {
    private static final ClassValue<Boolean> HAS_EQUALS = Kind.written("equals", Object.class);

    private enum Mark {
        NULL,
        CYCLE,
        FRACTION
    }

    final @Nullable Object value;

    /** Lists, sets and maps, down to atoms and marks. */
    private final Object tree;

    /** With {@code byFields}, an object's own {@code equals} is not asked. */
    Content(@Nullable Object value, boolean byFields) {
        this.value = value;
        tree = tree(value, byFields, new ArrayList<>());
    }

    static boolean hasEquals(Object value) {
        return HAS_EQUALS.get(value.getClass());
    }

    @SuppressWarnings("ReferenceEquality") // A cycle comes back to the very object.
    private static Object tree(@Nullable Object value, boolean byFields, List<Object> above) {
        if (value == null) {
            return Mark.NULL;
        }
        if (value instanceof Content content) {
            return tree(content.value, byFields, above);
        }
        Kind kind = Kind.of(value);
        if (kind == Kind.ATOM) {
            // Spark gives a decimal back at the scale of its column.
            return value instanceof BigDecimal number
                    ? number.stripTrailingZeros()
                    : hasEquals(value) ? value : value.toString();
        }
        if (kind == Kind.OBJECT && !byFields && hasEquals(value)) {
            return value;
        }
        if (above.stream().anyMatch(each -> each == value)) {
            return Mark.CYCLE;
        }
        above.add(value);
        List<Object> parts = new ArrayList<>();
        Kind.parts(value).forEach(part -> parts.add(tree(part, byFields, above)));
        above.remove(above.size() - 1);
        if (kind == Kind.MAP) {
            Map<Object, Object> entries = new HashMap<>();
            parts.forEach(entry -> entries.put(((List<?>) entry).get(0), ((List<?>) entry).get(1)));
            return entries;
        }
        if (kind == Kind.SET) {
            return new HashSet<>(parts);
        }
        parts.add(
                value instanceof Product tuple && kind == Kind.TUPLE
                        ? tuple.productPrefix()
                        : kind == Kind.OBJECT ? value.getClass() : kind);
        return parts;
    }

    /** Equal for values that differ at most in their doubles and floats. */
    Object outline() {
        return withFractions(number -> Mark.FRACTION);
    }

    Object withFractions(Function<Number, Object> change) {
        return withFractions(tree, change);
    }

    private static Object withFractions(Object tree, Function<Number, Object> change) {
        if (tree instanceof List<?> parts) {
            return parts.stream().map(part -> withFractions(part, change)).toList();
        }
        if (tree instanceof Map<?, ?> entries) {
            return entries.keySet();
        }
        return tree instanceof Double || tree instanceof Float ? change.apply((Number) tree) : tree;
    }

    boolean isCloseTo(Content other, double tolerance) {
        return close(tree, other.tree, tolerance);
    }

    private static boolean close(@Nullable Object left, @Nullable Object right, double tolerance) {
        if (left instanceof List<?> these && right instanceof List<?> those) {
            return these.size() == those.size()
                    && IntStream.range(0, these.size()).allMatch(i -> close(these.get(i), those.get(i), tolerance));
        }
        if (left instanceof Map<?, ?> these && right instanceof Map<?, ?> those) {
            return these.keySet().equals(those.keySet())
                    && these.keySet().stream().allMatch(key -> close(these.get(key), those.get(key), tolerance));
        }
        if (left instanceof Double one && right instanceof Double other) {
            return close(one.doubleValue(), other.doubleValue(), tolerance);
        }
        // A float has half the digits.
        return (left instanceof Float one && right instanceof Float other)
                ? close(one.doubleValue(), other.doubleValue(), Math.sqrt(tolerance))
                : Objects.equals(left, right);
    }

    private static boolean close(double left, double right, double tolerance) {
        double size = Math.max(1, Math.max(Math.abs(left), Math.abs(right)));
        return Double.compare(left, right) == 0 || (Double.isFinite(size) && Math.abs(left - right) < tolerance * size);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Content that && tree.equals(that.tree);
    }

    @Override
    public int hashCode() {
        return tree.hashCode();
    }

    @Override
    public String toString() {
        return Values.show(value);
    }
}

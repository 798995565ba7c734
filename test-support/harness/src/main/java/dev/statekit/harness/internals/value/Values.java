package dev.statekit.harness.internals.value;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.Product;

/** Compares and prints values by their content, since many beans define neither {@code equals} nor {@code toString}. */
public final class Values {
    /** The day on which scenarios start, which times are shown without. */
    public static final String FIRST_DAY = "2026-03-02T";

    private static final int DEEPEST_SHOWN = 6;
    private static final int MOST_PARTS_SHOWN = 30;
    private static final ClassValue<Boolean> HAS_TO_STRING = Kind.written("toString");

    private Values() {}

    /** The value itself if its {@code equals} will do, and otherwise a stand-in that is equal when the content is. */
    public static Object identity(@Nullable Object value) {
        return standIn(value, false);
    }

    /** The same for a key, which Spark tells from another by its fields, whatever its {@code equals} says. */
    public static Object key(@Nullable Object value) {
        return standIn(value, true);
    }

    /** As {@link #key}, but 0.0 and -0.0 are one. */
    public static Object withOneZero(@Nullable Object value) {
        return new Content(value, true).withFractions(number -> number.doubleValue() + 0.0);
    }

    /** The value that a stand-in is for. */
    public static @Nullable Object behind(@Nullable Object standIn) {
        return standIn instanceof Content content ? content.value : standIn;
    }

    private static Object standIn(@Nullable Object value, boolean byFields) {
        // The usual keys, and far quicker to tell than any kind.
        if (value instanceof String || value instanceof Long) {
            return value;
        }
        if (value instanceof Content content) {
            return standIn(content.value, byFields);
        }
        return value != null && equalsWillDo(value, byFields) ? value : new Content(value, byFields);
    }

    private static boolean equalsWillDo(Object value, boolean byFields) {
        Kind kind = Kind.of(value);
        if (kind == Kind.ATOM) {
            return Content.hasEquals(value) && !(value instanceof BigDecimal);
        }
        if (kind == Kind.OBJECT && Content.hasEquals(value)) {
            return !byFields;
        }
        return (value instanceof Record || (value instanceof Product && kind == Kind.TUPLE))
                && Kind.parts(value).stream()
                        .allMatch(part -> part instanceof String || part instanceof Long || part instanceof Integer);
    }

    /** Never throws: a report must be written whatever a value's own code does. */
    public static String show(@Nullable Object value) {
        return show(value, 0);
    }

    private static String show(@Nullable Object value, int depth) {
        if (value == null) {
            return "null";
        }
        try {
            return depth > DEEPEST_SHOWN ? "..." : written(value, depth);
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            return value.getClass().getSimpleName() + "(its toString threw "
                    + e.getClass().getSimpleName() + ")";
        }
    }

    private static String written(Object value, int depth) {
        if (value instanceof Timestamp stamp) {
            return written(stamp.toInstant(), depth);
        }
        if (value instanceof Instant time) {
            return time.toString().replace(FIRST_DAY, "").replace("Z", "");
        }
        Kind kind = Kind.of(value);
        if (kind == Kind.ATOM || (kind == Kind.OBJECT && HAS_TO_STRING.get(value.getClass()))) {
            return String.valueOf(value.toString());
        }
        List<@Nullable Object> parts = Kind.parts(value);
        if (value instanceof Map.Entry) {
            return show(parts.get(0), depth) + "=" + show(parts.get(1), depth);
        }
        String inner = IntStream.range(0, Math.min(parts.size(), MOST_PARTS_SHOWN))
                        .mapToObj(i -> label(value, kind, i) + show(parts.get(i), depth + 1))
                        .collect(Collectors.joining(kind == Kind.TUPLE ? "," : ", "))
                + (parts.size() > MOST_PARTS_SHOWN ? ", ..." : "");
        return switch (kind) {
            case MAP, ROW -> "{" + inner + "}";
            case TUPLE ->
                value.getClass().getName().startsWith("scala.Tuple")
                        ? "(" + inner + ")"
                        : value.getClass().getSimpleName() + "(" + inner + ")";
            case OBJECT -> value.getClass().getSimpleName() + "[" + inner + "]";
            default -> "[" + inner + "]";
        };
    }

    private static String label(Object value, Kind kind, int part) {
        if (value instanceof Row row) {
            return row.schema() == null ? "" : row.schema().fieldNames()[part] + "=";
        }
        return kind == Kind.OBJECT ? Fields.content(value.getClass()).get(part).getName() + "=" : "";
    }
}

package dev.statekit.harness.internals.source;

import dev.statekit.harness.internals.value.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.columnar.MAP;
import org.jspecify.annotations.Nullable;

/** Writes a value as a Java expression that gives an equal one, and throws where it cannot. */
public final class JavaLiterals {
    private static final int DEEPEST = 20;
    private static final String TO_SCALA = "scala.jdk.javaapi.CollectionConverters.asScala(";

    private JavaLiterals() {}

    public static String of(Object value) {
        return of(value, Object.class, 0);
    }

    /** {@code wanted} is the type of the field or parameter that takes it. */
    static String of(@Nullable Object value, Class<?> wanted, int depth) {
        if (value == null) {
            return "null";
        }
        if (depth > DEEPEST) {
            throw new IllegalArgumentException("an event refers back to itself");
        }
        List<@Nullable Object> parts = Kind.of(value) == Kind.ATOM ? List.of() : Kind.parts(value);
        return switch (Kind.of(value)) {
            case ATOM -> atom(value);
            case SEQUENCE, SET -> collection(value, parts, wanted, depth);
            case MAP -> map(value, parts, wanted, depth);
            case ROW -> row((Row) value, "new Object[] {" + joined(parts, depth) + "}");
            case TUPLE -> tuple(value, parts, depth);
            case OBJECT -> JavaBeans.of(value, depth);
        };
    }

    /** An expression that changes a new object through {@code x}, which statements can do only in a lambda. */
    static String changed(String fresh, String statements, int depth) {
        return "java.util.Optional.of(" + fresh + ").map(x" + depth + " -> { " + statements + "return x" + depth
                + "; }).get()";
    }

    @SuppressWarnings("JavaUtilDate") // The user's type.
    private static String atom(Object value) {
        String type = JavaTypes.name(JavaTypes.classOf(value));
        if (value instanceof Boolean || value instanceof Integer) {
            return value.toString();
        }
        if (value instanceof String text) {
            return '"' + StringEscapeUtils.escapeJava(text) + '"';
        }
        if (value instanceof Long || (value instanceof Double number && Double.isFinite(number))) {
            return value + (value instanceof Long ? "L" : "");
        }
        if (value instanceof Character letter) {
            return "(char) " + (int) letter;
        }
        if (value instanceof Enum<?> constant) {
            return type + "." + constant.name();
        }
        if (value instanceof Timestamp time) {
            return type + ".from(" + atom(time.toInstant()) + ")";
        }
        String text = "(" + atom(value.toString()) + ")";
        if (value instanceof BigDecimal || value instanceof BigInteger) {
            return "new " + type + text;
        }
        if (value instanceof java.util.Date date) {
            boolean isDay = value instanceof java.sql.Date day && day.equals(java.sql.Date.valueOf(day.toLocalDate()));
            return isDay ? type + ".valueOf" + text : "new " + type + "(" + date.getTime() + "L)";
        }
        if (value instanceof Byte || value instanceof Short || value instanceof Float || value instanceof Double) {
            return type + ".valueOf" + text;
        }
        if (value instanceof TemporalAccessor || value instanceof TemporalAmount || value instanceof UUID) {
            return type + (value instanceof UUID ? ".fromString" : ".parse") + text;
        }
        throw new IllegalArgumentException("there is no known way to write a " + type);
    }

    private static String collection(Object value, List<@Nullable Object> items, Class<?> wanted, int depth) {
        if (value.getClass().isArray()) {
            return "new " + JavaTypes.name(value.getClass()) + " {" + joined(items, depth) + "}";
        }
        // A lone null or array would be taken for all the arguments.
        boolean plain =
                items.stream().allMatch(item -> item != null && !item.getClass().isArray());
        String maker = plain ? "List.of(" : items.size() == 1 ? "Collections.singletonList(" : "Arrays.asList(";
        String list = "java.util." + maker + joined(items, depth) + ")";
        if (value instanceof scala.collection.Iterable) {
            return TO_SCALA + list + (Kind.of(value) == Kind.SET ? ").toSet()" : ").toList()");
        }
        if (wanted.isInterface() || wanted == Object.class) {
            return value instanceof List && wanted.isAssignableFrom(List.class)
                    ? list
                    : "new " + concrete(value, wanted) + "<>(" + list + ")";
        }
        return "new " + JavaTypes.name(wanted) + "<>(" + list + ")";
    }

    private static String map(Object value, List<@Nullable Object> entries, Class<?> wanted, int depth) {
        StringBuilder puts = new StringBuilder();
        entries.forEach(entry ->
                puts.append("x" + depth + ".put(" + joined(Kind.parts(Objects.requireNonNull(entry)), depth) + "); "));
        boolean plain = entries.stream()
                .noneMatch(entry -> Kind.parts(Objects.requireNonNull(entry)).contains(null));
        String map = plain
                ? "java.util.Map.ofEntries(" + joined(entries, depth) + ")"
                // Raw, since the type that is wanted cannot be told from a null.
                : changed("new java.util.LinkedHashMap()", puts.toString(), depth);
        if (value instanceof scala.collection.Map) {
            return "scala.collection.immutable.Map.from(" + TO_SCALA + map + "))";
        }
        return wanted.isAssignableFrom(Map.class) ? map : "new " + concrete(value, wanted) + "<>(" + map + ")";
    }

    private static String concrete(Object value, Class<?> wanted) {
        boolean hidden = value.getClass().getEnclosingClass() != null;
        return hidden && Kind.of(value) == Kind.SET && wanted.isAssignableFrom(java.util.LinkedHashSet.class)
                ? "java.util.LinkedHashSet"
                : JavaTypes.name(value.getClass());
    }

    private static String row(Row row, String values) {
        return row.schema() == null
                ? "org.apache.spark.sql.RowFactory.create(" + values + ")"
                : "new org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema(" + values
                        + ", org.apache.spark.sql.types.StructType.fromDDL("
                        + atom(row.schema().toDDL()) + "))";
    }

    private static String tuple(Object value, List<@Nullable Object> parts, int depth) {
        Class<?> type = JavaTypes.classOf(value);
        String arguments = "(" + joined(parts, depth) + ")";
        if (value instanceof Map.Entry) {
            return "java.util.Map.entry" + arguments;
        }
        if (value instanceof Optional || value instanceof org.apache.spark.api.java.Optional) {
            return type.getName() + (parts.isEmpty() ? ".empty" : ".of") + arguments;
        }
        if (value instanceof scala.Option) {
            return "scala.Option" + (parts.isEmpty() ? ".empty" : ".apply") + arguments;
        }
        return "new " + JavaTypes.name(type) + (type.getTypeParameters().length > 0 ? "<>" : "") + arguments;
    }

    private static String joined(List<@Nullable Object> values, int depth) {
        return values.stream().map(each -> of(each, Object.class, depth + 1)).collect(Collectors.joining(", "));
    }
}

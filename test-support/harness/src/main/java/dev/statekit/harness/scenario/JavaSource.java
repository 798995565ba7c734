package dev.statekit.harness.scenario;

import java.lang.reflect.Field;
import java.sql.Timestamp;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Writes a scenario as the Java expression that builds it. */
final class JavaSource {
    private JavaSource() {}

    static <I> String of(Scenario<I> scenario) {
        String type = scenario.events().stream()
                .findFirst()
                .map(event -> "<" + event.getClass().getSimpleName() + ">")
                .orElse("");
        StringBuilder java = new StringBuilder("Scenario." + type + "empty()");
        for (Step<I> step : scenario.steps()) {
            java.append("\n    .");
            if (step instanceof Step.Batch<I> batch) {
                java.append("thenBatch(").append(joined(batch.events())).append(')');
            } else if (step instanceof Step.Wait<I> wait) {
                java.append("thenWait(Duration.ofMillis(")
                        .append(wait.duration().toMillis())
                        .append("L))");
            } else {
                java.append(step instanceof Step.Restart ? "thenRestart()" : "thenReplay()");
            }
        }
        return java + (scenario.idleBatches() ? "" : "\n    .withoutIdleBatches()");
    }

    private static String joined(Collection<?> values) {
        return values.stream().map(JavaSource::literal).collect(Collectors.joining(", "));
    }

    private static String literal(@Nullable Object value) {
        if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Double) {
            return String.valueOf(value);
        }
        String type = value.getClass().getSimpleName();
        if (value instanceof String text) {
            return '"' + StringEscapeUtils.escapeJava(text) + '"';
        }
        if (value instanceof Long) {
            return value + "L";
        }
        if (value instanceof Number) {
            return "new " + type + "(\"" + value + "\")";
        }
        if (value instanceof Enum<?> constant) {
            return constant.getDeclaringClass().getSimpleName() + "." + constant.name();
        }
        if (value instanceof TemporalAccessor || value instanceof TemporalAmount) {
            return type + ".parse(\"" + value + "\")";
        }
        if (value instanceof Timestamp time) {
            return "Timestamp.from(" + literal(time.toInstant()) + ")";
        }
        if (value instanceof Collection<?> items) {
            return (value instanceof Set ? "Set.of(" : "List.of(") + joined(items) + ")";
        }
        if (value instanceof Map<?, ?> map) {
            return "Map.ofEntries(" + joined(map.entrySet()) + ")";
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return "Map.entry(" + literal(entry.getKey()) + ", " + literal(entry.getValue()) + ")";
        }
        String parts = String.join(", ", Values.parts(value, JavaSource::literal));
        if (value.getClass().isArray()) {
            return "new " + type + " {" + parts + "}";
        }
        List<Field> fields = Values.fields(value.getClass());
        Object[] types = fields.stream().map(Field::getType).toArray();
        boolean takesEveryField = Arrays.stream(value.getClass().getDeclaredConstructors())
                .anyMatch(constructor -> Arrays.equals(constructor.getParameterTypes(), types));
        return takesEveryField ? "new " + type + "(" + parts + ")" : bySetters(value, fields);
    }

    private static String bySetters(Object bean, List<Field> fields) {
        String setters = fields.stream()
                .map(field -> "b.set" + StringUtils.capitalize(field.getName()) + "("
                        + literal(Values.read(field, bean)) + "); ")
                .collect(Collectors.joining());
        return "Optional.of(new " + bean.getClass().getSimpleName() + "()).map(b -> { " + setters
                + "return b; }).get()";
    }
}

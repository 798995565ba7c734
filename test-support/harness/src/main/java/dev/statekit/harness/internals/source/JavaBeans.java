package dev.statekit.harness.internals.source;

import dev.statekit.harness.internals.value.Fields;
import dev.statekit.harness.internals.value.Values;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes an object through a constructor and its setters. A constructor may take the fields in another order, or change
 * them, so each way is tried out before it is written.
 */
final class JavaBeans {
    private JavaBeans() {}

    static String of(Object bean, int depth) {
        Constructor<?>[] constructors = bean.getClass().getDeclaredConstructors();
        return Arrays.stream(constructors)
                .filter(each -> !Modifier.isPrivate(each.getModifiers()) && each.trySetAccessible())
                .sorted(Comparator.<Constructor<?>, Boolean>comparing(each -> !Modifier.isPublic(each.getModifiers()))
                        .thenComparing(each -> -each.getParameterCount()))
                .flatMap(each -> choose(bean, each, new ArrayList<>(), new int[] {500}, depth).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no constructor and setters of "
                        + bean.getClass().getSimpleName() + " give " + Values.show(bean)));
    }

    /** Tries the fields that fit each parameter, in their own order first. */
    private static Optional<String> choose(
            Object bean, Constructor<?> constructor, List<Field> chosen, int[] triesLeft, int depth) {
        if (chosen.size() == constructor.getParameterCount()) {
            triesLeft[0]--;
            try {
                return build(bean, constructor, chosen, depth);
            } catch (ReflectiveOperationException refusedByTheBean) {
                return Optional.empty();
            }
        }
        for (Field field : Fields.content(bean.getClass())) {
            if (triesLeft[0] > 0
                    && !chosen.contains(field)
                    && field.getType() == constructor.getParameterTypes()[chosen.size()]) {
                chosen.add(field);
                Optional<String> java = choose(bean, constructor, chosen, triesLeft, depth);
                chosen.remove(field);
                if (java.isPresent()) {
                    return java;
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> build(Object bean, Constructor<?> constructor, List<Field> arguments, int depth)
            throws ReflectiveOperationException {
        Object copy = constructor.newInstance(
                arguments.stream().map(field -> Fields.read(field, bean)).toArray());
        StringBuilder changes = new StringBuilder();
        for (Field field : Fields.content(bean.getClass())) {
            Object value = Fields.read(field, bean);
            if (!same(value, Fields.read(field, copy))) {
                if (arguments.contains(field)) {
                    return Optional.empty();
                }
                changes.append("x" + depth + "." + set(copy, field, value, literal(field, bean, depth)) + "; ");
            }
        }
        Class<?> type = bean.getClass();
        String fresh = "new " + JavaTypes.name(type) + (type.getTypeParameters().length > 0 ? "<>" : "")
                + arguments.stream()
                        .map(field -> literal(field, bean, depth))
                        .collect(Collectors.joining(", ", "(", ")"));
        return Optional.of(changes.isEmpty() ? fresh : JavaLiterals.changed(fresh, changes.toString(), depth))
                .filter(unused -> same(bean, copy));
    }

    /** Sets the field, and returns the Java that does. */
    private static String set(Object copy, Field field, @Nullable Object value, String literal)
            throws ReflectiveOperationException {
        String name = field.getName().replaceFirst("^(is(?=[A-Z])|m(?=[A-Z])|_)", "");
        for (Method method : copy.getClass().getMethods()) {
            if ((method.getName().equalsIgnoreCase("set" + name)
                            || method.getName().equalsIgnoreCase("set" + field.getName()))
                    && Arrays.equals(method.getParameterTypes(), new Class<?>[] {field.getType()})
                    && method.trySetAccessible()) {
                method.invoke(copy, new @Nullable Object[] {value});
                return method.getName() + "(" + literal + ")";
            }
        }
        if (Modifier.isPrivate(field.getModifiers()) || Modifier.isFinal(field.getModifiers())) {
            throw new NoSuchMethodException("No setter for " + field);
        }
        field.set(copy, value);
        return field.getName() + " = " + literal;
    }

    /** A bare null would not choose between two constructors. */
    private static String literal(Field field, Object bean, int depth) {
        Object value = Fields.read(field, bean);
        return value == null && field.getGenericType() instanceof Class
                ? "(" + JavaTypes.name(field.getType()) + ") null"
                : JavaLiterals.of(value, field.getType(), depth + 1);
    }

    private static boolean same(@Nullable Object left, @Nullable Object right) {
        return Values.key(left).equals(Values.key(right));
    }
}

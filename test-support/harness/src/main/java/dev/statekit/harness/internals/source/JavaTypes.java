package dev.statekit.harness.internals.source;

import dev.statekit.harness.internals.value.Fields;
import dev.statekit.harness.internals.value.Kind;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Names the type that some values share. Java forgets type arguments, so they are read from the values' parts. */
public final class JavaTypes {
    private JavaTypes() {}

    public static String of(List<? extends @Nullable Object> values) {
        List<Object> known =
                values.stream().filter(Objects::nonNull).map(Object.class::cast).toList();
        if (known.isEmpty()) {
            return "Object";
        }
        Class<?> type = Stream.concat(
                        Stream.of(Row.class, List.class, Set.class, Map.class, scala.collection.immutable.Seq.class),
                        ancestors(classOf(known.get(0))))
                .filter(each -> known.stream().allMatch(each::isInstance))
                .findFirst()
                .orElse(Object.class);
        int arguments = type.getTypeParameters().length;
        return name(type)
                + (arguments == 0
                        ? ""
                        : IntStream.range(0, arguments)
                                .mapToObj(i -> of(known.stream()
                                        .flatMap(value -> argument(type, value, i).stream())
                                        .toList()))
                                .collect(Collectors.joining(", ", "<", ">")));
    }

    /** The class to write, which for a specialised tuple or an enum's constant is its parent. */
    static Class<?> classOf(Object value) {
        Class<?> type = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
        return type.getName().endsWith("$sp") ? type.getSuperclass() : type;
    }

    static String name(Class<?> type) {
        if (type.getCanonicalName() == null || Modifier.isPrivate(type.getModifiers())) {
            throw new IllegalArgumentException(type.getName() + " cannot be named outside its own source file");
        }
        return type.getPackageName().equals("java.lang") ? type.getSimpleName() : type.getCanonicalName();
    }

    /** The class, then its parents and interfaces that are not the JDK's. */
    private static Stream<Class<?>> ancestors(Class<?> type) {
        return Stream.concat(
                Stream.of(type),
                Stream.concat(ClassUtils.getAllSuperclasses(type).stream(), ClassUtils.getAllInterfaces(type).stream())
                        .filter(each -> each.getClassLoader() != null));
    }

    /** The parts of a value that have the type of this type argument. */
    private static List<@Nullable Object> argument(Class<?> type, Object value, int index) {
        List<@Nullable Object> parts = Kind.parts(value);
        List<@Nullable Object> found = new ArrayList<>();
        if (Kind.of(value) == Kind.MAP) {
            parts.forEach(
                    entry -> found.add(Kind.parts(Objects.requireNonNull(entry)).get(index)));
        } else if (Kind.of(value) == Kind.OBJECT) {
            for (Field field : Fields.content(value.getClass())) {
                if (field.getGenericType().equals(type.getTypeParameters()[index])) {
                    found.add(Fields.read(field, value));
                }
            }
        } else {
            boolean byPosition = Kind.of(value) == Kind.TUPLE && parts.size() > index;
            found.addAll(byPosition ? parts.subList(index, index + 1) : parts);
        }
        return found;
    }
}

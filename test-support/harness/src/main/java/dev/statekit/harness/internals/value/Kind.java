package dev.statekit.harness.internals.value;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.jdk.javaapi.CollectionConverters;

/** How a value comes apart. Java's and Scala's collections are of one kind, since Spark turns one into the other. */
public enum Kind {
    /** A value of the JDK's or Spark's own, such as a number, a text or a time. */
    ATOM,
    /** An array or any collection but a set. */
    SEQUENCE,
    SET,
    /** Its parts are its entries. */
    MAP,
    ROW,
    /** A tuple, a case class, an entry of a map, or an optional value. */
    TUPLE,
    /** Any other object, whose parts are its fields. */
    OBJECT;

    private static final ClassValue<Kind> KINDS = new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
            if (is(type, Set.class, scala.collection.Set.class)) {
                return SET;
            }
            if (is(type, Map.class, scala.collection.Map.class)) {
                return MAP;
            }
            if (type.isArray() || is(type, Collection.class, scala.collection.Iterable.class)) {
                return SEQUENCE;
            }
            if (is(type, Row.class)) {
                return ROW;
            }
            if (is(type, Product.class, Map.Entry.class, Optional.class, org.apache.spark.api.java.Optional.class)) {
                return TUPLE;
            }
            boolean library = type.getModule().getClassLoader() == null
                    || type.getModule().getClassLoader() == ClassLoader.getPlatformClassLoader()
                    || type.getName().matches("(org\\.apache\\.spark|scala)\\..*");
            return library || is(type, Enum.class) ? ATOM : OBJECT;
        }
    };

    public static Kind of(Object value) {
        return KINDS.get(value.getClass());
    }

    /** Whether someone wrote this method for the type. What the compiler writes for a record is final. */
    static ClassValue<Boolean> written(String name, Class<?>... parameters) {
        return new ClassValue<>() {
            @Override
            protected Boolean computeValue(Class<?> type) {
                try {
                    var method = type.getMethod(name, parameters);
                    return method.getDeclaringClass() != Object.class
                            && !(type.isRecord() && Modifier.isFinal(method.getModifiers()));
                } catch (NoSuchMethodException e) {
                    throw new LinkageError("Every class has " + name, e);
                }
            }
        };
    }

    public static List<@Nullable Object> parts(Object value) {
        List<@Nullable Object> parts = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            parts.addAll(map.entrySet());
        } else if (value instanceof scala.collection.Map<?, ?> map) {
            parts.addAll(CollectionConverters.asJava(map).entrySet());
        } else if (value instanceof Collection<?> items) {
            parts.addAll(items);
        } else if (value instanceof scala.collection.Iterable<?> items) {
            parts.addAll(CollectionConverters.asJavaCollection(items));
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                parts.add(Array.get(value, i));
            }
        } else if (value instanceof Row row) {
            return parts(row.toSeq());
        } else if (value instanceof Product tuple) {
            CollectionConverters.asJava(tuple.productIterator()).forEachRemaining(parts::add);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            Collections.addAll(parts, entry.getKey(), entry.getValue());
        } else if (value instanceof Optional<?> maybe) {
            maybe.ifPresent(parts::add);
        } else if (value instanceof org.apache.spark.api.java.Optional<?> maybe) {
            return parts(Optional.ofNullable(maybe.orNull()));
        } else {
            Fields.content(value.getClass()).forEach(field -> parts.add(Fields.read(field, value)));
        }
        return parts;
    }

    private static boolean is(Class<?> type, Class<?>... any) {
        return Arrays.stream(any).anyMatch(each -> each.isAssignableFrom(type));
    }
}

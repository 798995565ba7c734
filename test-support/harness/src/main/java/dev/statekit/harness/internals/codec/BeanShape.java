package dev.statekit.harness.internals.codec;

import dev.statekit.harness.internals.value.Fields;
import dev.statekit.harness.internals.value.Values;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Stores a bean as Spark does: out through its getters, and back through its constructor and setters. */
final class BeanShape implements Shape {
    private final Class<?> type;
    private final @Nullable Constructor<?> constructor;
    private final Property[] properties;

    private record Property(
            String name,
            Shape shape,
            Method getter,
            @Nullable Method setter) {}

    private BeanShape(Class<?> type, List<Property> properties) {
        this.type = type;
        this.constructor = constructorOf(type);
        this.properties = properties.toArray(Property[]::new);
    }

    static Optional<Shape> of(AgnosticEncoders.JavaBeanEncoder<?> bean) {
        Class<?> type = bean.clsTag().runtimeClass();
        if (constructorOf(type) == null) {
            // Storing one is refused, with the reason, when it is first tried.
            return Optional.of(new BeanShape(type, List.of()));
        }
        List<Property> properties = new ArrayList<>();
        for (AgnosticEncoders.EncoderField field : CollectionConverters.asJava(bean.fields())) {
            Optional<Shape> shape = Shapes.of(field.enc());
            Method getter = method(type, field.readMethod().get());
            if (shape.isEmpty() || getter == null) {
                return Optional.empty();
            }
            Method setter = field.writeMethod().isEmpty()
                    ? null
                    : method(type, field.writeMethod().get(), getter.getReturnType());
            properties.add(new Property(field.name(), shape.get(), getter, setter));
        }
        return Optional.of(new BeanShape(type, properties));
    }

    private static @Nullable Constructor<?> constructorOf(Class<?> type) {
        return Arrays.stream(type.getConstructors())
                .filter(each ->
                        each.getParameterCount() == 0 && Modifier.isPublic(type.getModifiers()) && !type.isRecord())
                .filter(Constructor::trySetAccessible)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Method method(Class<?> type, String name, Class<?>... parameters) {
        Method method = MethodUtils.getMethodObject(type, name, parameters);
        return method != null && method.trySetAccessible() ? method : null;
    }

    /** Names the fields, at any depth, that have no getter and setter of their own name. */
    static List<String> losses(AgnosticEncoder<?> encoder) {
        if (encoder instanceof AgnosticEncoders.IterableEncoder<?, ?> items) {
            return losses(items.element());
        }
        if (encoder instanceof AgnosticEncoders.MapEncoder<?, ?, ?> map) {
            return losses(map.valueEncoder());
        }
        List<String> losses = new ArrayList<>();
        Class<?> type = encoder.clsTag().runtimeClass();
        if (encoder instanceof AgnosticEncoders.JavaBeanEncoder<?> bean && !type.isRecord()) {
            List<AgnosticEncoders.EncoderField> stored = CollectionConverters.asJava(bean.fields());
            for (Field field : Fields.of(type)) {
                Optional<AgnosticEncoders.EncoderField> match = stored.stream()
                        .filter(each -> each.name().equalsIgnoreCase(field.getName()))
                        .findFirst();
                if (!Modifier.isTransient(field.getModifiers())
                        && match.map(each -> each.writeMethod().isEmpty()).orElse(true)) {
                    losses.add(type.getSimpleName() + "." + field.getName() + " has no public "
                            + (match.isPresent() ? "setter" : "getter") + ", so Spark loses it between batches.");
                }
            }
            stored.forEach(field -> losses.addAll(losses(field.enc())));
        }
        return losses;
    }

    @Override
    public Object encode(Object bean) {
        requireConstructor();
        @Nullable Object[] stored = new Object[properties.length];
        for (int i = 0; i < stored.length; i++) {
            stored[i] = properties[i].shape.encodeOrNull(call(properties[i].getter, bean));
        }
        return stored;
    }

    @Override
    public Object decode(Object stored) {
        Object bean;
        try {
            bean = requireConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
        Object[] values = (Object[]) stored;
        for (int i = 0; i < values.length; i++) {
            Method setter = properties[i].setter;
            // Spark skips the setter for a null, so the field keeps its initial value.
            if (setter != null && values[i] != null) {
                call(setter, bean, properties[i].shape.decode(values[i]));
            }
        }
        return bean;
    }

    @Override
    public int size(Object stored) {
        Object[] values = (Object[]) stored;
        int size = 0;
        for (int i = 0; i < values.length; i++) {
            size += properties[i].shape.sizeOrZero(values[i]);
        }
        return size;
    }

    @Override
    public Optional<ToLongFunction<Object>> micros(String column) {
        requireConstructor();
        for (Property property : properties) {
            Class<?> held = property.getter.getReturnType();
            if (property.name.equalsIgnoreCase(column) && (held == Instant.class || held == Timestamp.class)) {
                return Optional.of(bean -> {
                    Object value = call(property.getter, bean);
                    Instant time = value instanceof Timestamp stamp ? stamp.toInstant() : (Instant) value;
                    if (time == null) {
                        throw new IllegalArgumentException(Values.show(bean) + " has no event time in " + column);
                    }
                    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
                });
            }
        }
        return Optional.empty();
    }

    private Constructor<?> requireConstructor() {
        if (constructor == null) {
            throw new IllegalArgumentException("Spark cannot store " + type.getSimpleName() + ": "
                    + (type.isRecord()
                            ? "it is a record, in which Encoders.bean finds no fields and says nothing."
                            : "it is not a public class with a public constructor that takes no arguments.")
                    + " Use a public class (static, if nested) with a getter and a setter for each field.");
        }
        return constructor;
    }

    private static @Nullable Object call(Method method, Object bean, Object... arguments) {
        try {
            return method.invoke(bean, arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
    }

    private static RuntimeException unwrapped(ReflectiveOperationException e) {
        return ExceptionUtils.asRuntimeException(e instanceof InvocationTargetException ? e.getCause() : e);
    }
}

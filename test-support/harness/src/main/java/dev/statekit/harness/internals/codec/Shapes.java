package dev.statekit.harness.internals.codec;

import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.jspecify.annotations.Nullable;

/** The shapes of the types that can be stored without Spark's serializers. A test holds them equal to Spark's. */
final class Shapes {

    private Shapes() {}

    /** Empty if any part of the type needs Spark. */
    static Optional<Shape> of(AgnosticEncoder<?> encoder) {
        Class<?> type = encoder.clsTag().runtimeClass();
        if (encoder instanceof AgnosticEncoders.JavaBeanEncoder<?> bean) {
            return BeanShape.of(bean);
        }
        if (encoder instanceof AgnosticEncoders.ArrayEncoder<?> array) {
            return of(array.element()).map(element -> new ArrayShape(element, type.getComponentType()));
        }
        if (encoder instanceof AgnosticEncoders.IterableEncoder<?, ?> items
                && (type == List.class || type == Set.class)) {
            return of(items.element()).map(element -> new Items(element, type == Set.class));
        }
        if (encoder instanceof AgnosticEncoders.MapEncoder<?, ?, ?> map && type == Map.class) {
            return of(map.keyEncoder()).flatMap(key -> of(map.valueEncoder()).map(value -> new Entries(key, value)));
        }
        return encoder instanceof AgnosticEncoders.LeafEncoder || type.isEnum() ? leaf(type) : Optional.empty();
    }

    private static Optional<Shape> leaf(Class<?> type) {
        if (ClassUtils.isPrimitiveOrWrapper(type)) {
            return leaf(UnaryOperator.identity(), value -> Shape.FIXED_SIZE);
        }
        if (type == String.class) {
            return leaf(text -> asUtf8((String) text), text -> ((String) text).length());
        }
        if (type.isEnum()) {
            return leaf(
                    UnaryOperator.identity(),
                    constant -> ((Enum<?>) constant).name().length());
        }
        if (type == byte[].class) {
            return leaf(bytes -> ((byte[]) bytes).clone(), bytes -> ((byte[]) bytes).length);
        }
        if (type == Instant.class) {
            return leaf(time -> toMicros((Instant) time), value -> Shape.FIXED_SIZE);
        }
        if (type == Timestamp.class) {
            return leaf(time -> Timestamp.from(toMicros(((Timestamp) time).toInstant())), value -> Shape.FIXED_SIZE);
        }
        return Optional.empty();
    }

    /** Spark stores UTF-8, in which half of a surrogate pair becomes a question mark. */
    private static String asUtf8(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
            }
        }
        return text;
    }

    private static Instant toMicros(Instant time) {
        // Spark stores a long of microseconds, so Instant.MAX as "never" overflows there.
        long unused = Math.multiplyExact(time.getEpochSecond(), 1_000_000L);
        return time.minusNanos(time.getNano() % 1000);
    }

    private static Optional<Shape> leaf(UnaryOperator<Object> copy, ToIntFunction<Object> size) {
        return Optional.of(new Leaf(copy, size));
    }

    private static @Nullable Object[] each(Collection<?> items, Function<@Nullable Object, @Nullable Object> change) {
        @Nullable Object[] changed = items.toArray();
        for (int i = 0; i < changed.length; i++) {
            changed[i] = change.apply(changed[i]);
        }
        return changed;
    }

    private static int total(Shape element, Object stored) {
        int size = 0;
        for (Object item : (Object[]) stored) {
            size += element.sizeOrZero(item);
        }
        return size;
    }

    private record Leaf(UnaryOperator<Object> copy, ToIntFunction<Object> measure) implements Shape {
        @Override
        public Object encode(Object value) {
            return copy.apply(value);
        }

        @Override
        public Object decode(Object stored) {
            return stored instanceof String ? stored : copy.apply(stored);
        }

        @Override
        public int size(Object stored) {
            return measure.applyAsInt(stored);
        }
    }

    /** Whatever kind of list or set went in, an {@code ArrayList} or a {@code HashSet} comes out. */
    private record Items(Shape element, boolean isSet) implements Shape {
        @Override
        public Object encode(Object value) {
            return each((Collection<?>) value, element::encodeOrNull);
        }

        @Override
        public Object decode(Object stored) {
            Object[] items = (Object[]) stored;
            Collection<@Nullable Object> decoded = isSet ? new HashSet<>(items.length) : new ArrayList<>(items.length);
            for (Object item : items) {
                decoded.add(element.decodeOrNull(item));
            }
            return decoded;
        }

        @Override
        public int size(Object stored) {
            return total(element, stored);
        }
    }

    private record ArrayShape(Shape element, Class<?> component) implements Shape {
        @Override
        public Object encode(Object value) {
            @Nullable Object[] stored = new Object[Array.getLength(value)];
            for (int i = 0; i < stored.length; i++) {
                stored[i] = element.encodeOrNull(Array.get(value, i));
            }
            return stored;
        }

        @Override
        public Object decode(Object stored) {
            Object[] items = (Object[]) stored;
            Object array = Array.newInstance(component, items.length);
            for (int i = 0; i < items.length; i++) {
                Array.set(array, i, element.decodeOrNull(items[i]));
            }
            return array;
        }

        @Override
        public int size(Object stored) {
            return total(element, stored);
        }
    }

    /** A map comes back as Spark builds it: read-only, and in an order of its own. */
    private record Entries(Shape key, Shape value) implements Shape {
        @Override
        public Object encode(Object map) {
            Map<?, ?> entries = (Map<?, ?>) map;
            return new Object[][] {
                each(entries.keySet(), key::encodeOrNull), each(entries.values(), value::encodeOrNull)
            };
        }

        @Override
        public Object decode(Object stored) {
            Object[][] parts = (Object[][]) stored;
            return ArrayBasedMapData.toJavaMap(
                    each(java.util.Arrays.asList(parts[0]), key::decodeOrNull),
                    each(java.util.Arrays.asList(parts[1]), value::decodeOrNull));
        }

        @Override
        public int size(Object stored) {
            Object[][] parts = (Object[][]) stored;
            return total(key, parts[0]) + total(value, parts[1]);
        }
    }
}

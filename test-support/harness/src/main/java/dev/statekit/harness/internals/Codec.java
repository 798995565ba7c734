package dev.statekit.harness.internals;

import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;

/**
 * Stores values as their encoder would, keeping what it keeps and losing what it loses. Spark's own serializers take
 * seconds to start in a cold JVM, so the common types are copied by walking the encoder's description, and only the
 * rest go through Spark.
 *
 * <pre>{@code
 * Codec<Chain> codec = Codec.of(Encoders.bean(Chain.class));
 * Chain restored = codec.decode(codec.encode(chain));
 * }</pre>
 */
public final class Codec<T> {
    private final Encoder<T> encoder;
    private final AgnosticEncoder<T> description;
    private final RowCodec<T> rows;
    private final Shape shape;
    private final boolean isImmutable;

    private Codec(Encoder<T> encoder) {
        this.encoder = encoder;
        description = AgnosticEncoders.agnosticEncoderFor(encoder);
        rows = new RowCodec<>(description);
        shape = Shapes.of(description).orElse(rows);
        isImmutable = shape != rows && (type() == String.class || ClassUtils.isPrimitiveOrWrapper(type()));
    }

    public static <T> Codec<T> of(Encoder<T> encoder) {
        return new Codec<>(encoder);
    }

    public Encoder<T> encoder() {
        return encoder;
    }

    public Class<?> type() {
        return description.clsTag().runtimeClass();
    }

    /** A form that shares nothing mutable with the value. */
    public Object encode(T value) {
        return shape.encode(value);
    }

    @SuppressWarnings("unchecked") // The shape was built from the encoder of T.
    public T decode(Object stored) {
        return (T) shape.decode(stored);
    }

    public T copy(T value) {
        if (value == null && description.isStruct()) {
            throw new IllegalArgumentException("Spark does not take null as a row of " + type().getSimpleName());
        }
        return value == null || isImmutable ? value : decode(encode(value));
    }

    /** The size that traces report: a text's length, and 8 for any other value. */
    public int size(Object stored) {
        return shape.size(stored);
    }

    /** Reads a timestamp column, in microseconds. */
    public ToLongFunction<T> micros(String column) {
        ToLongFunction<Object> read = shape.micros(column)
                .orElseThrow(() -> new IllegalArgumentException(
                        type().getSimpleName() + " has no timestamp column named " + column + ". Its columns are "
                                + String.join(", ", encoder.schema().fieldNames()) + "."));
        return read::applyAsLong;
    }

    /** One sentence for each field that does not survive being stored. */
    public List<String> losses() {
        return BeanShape.losses(description);
    }

    RowCodec<T> rows() {
        return rows;
    }
}

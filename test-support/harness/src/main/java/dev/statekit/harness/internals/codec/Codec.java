package dev.statekit.harness.internals.codec;

import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.internals.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Stores values as their encoder would, keeping what it keeps and losing what it loses. Spark's own serializers take
 * seconds to start in a cold JVM, so the common types are copied by walking the encoder's description, and only the
 * rest go through Spark.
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
        isImmutable = shape != rows && ClassUtils.isPrimitiveOrWrapper(type());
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

    /** A stand-in that is equal for two values exactly when Spark stores the same bytes for them. */
    public Object bytesOf(@Nullable T value) {
        return Values.identity(value == null ? null : encode(value));
    }

    /** Whether a value can hold 0.0 or -0.0, which Spark sorts as one but stores apart. */
    public boolean hasFractions() {
        return hasFractions(description.dataType());
    }

    private static boolean hasFractions(DataType type) {
        return type instanceof StructType struct
                ? Arrays.stream(struct.fields()).anyMatch(field -> hasFractions(field.dataType()))
                : type instanceof ArrayType array
                        ? hasFractions(array.elementType())
                        : type instanceof DoubleType || type instanceof FloatType;
    }

    /** Decodes one of Spark's own rows. */
    public T fromRow(InternalRow row) {
        return rows.decode(row);
    }

    public InternalRow toRow(T value) {
        return rows.encode(Objects.requireNonNull(value));
    }

    /** Rows are decoded by position, and a wiring that ends in as(...) may have its columns in another order. */
    public Dataset<?> inItsOrder(Dataset<T> given) {
        StructType wanted = encoder.schema();
        boolean flat = !description.isStruct() && given.schema().length() == 1;
        if (DataType.equalsIgnoreNullability(given.schema(), wanted)) {
            return given;
        }
        // A tuple or a single value takes its columns by position.
        boolean byPosition = flat || type().getName().startsWith("scala.Tuple");
        return (byPosition ? given.toDF(wanted.fieldNames()) : given).to(wanted.asNullable());
    }

    /** Spark finds no fields in a record, and says nothing. */
    public void requireFields() {
        if (type().isRecord() && encoder.schema().isEmpty()) {
            throw new Refusal(type().getSimpleName() + " is a record, in which Encoders.bean finds no fields. Use a"
                    + " public class with a getter and a setter for each field.");
        }
    }

    public boolean hasTime(String column) {
        return shape.micros(column).isPresent();
    }

    /** Reads a timestamp column, in microseconds. */
    public ToLongFunction<T> micros(String column) {
        ToLongFunction<Object> read = shape.micros(column)
                .orElseThrow(() -> new Refusal(
                        type().getSimpleName() + " has no timestamp column named " + column + ". Its columns are "
                                + String.join(", ", encoder.schema().fieldNames()) + "."));
        return read::applyAsLong;
    }

    /** One sentence for each field that does not survive being stored. */
    public List<String> losses() {
        return BeanShape.losses(description);
    }
}

package dev.statekit.harness.internals.codec;

import dev.statekit.harness.internals.refusal.Jvm;
import dev.statekit.harness.local.SparkLog;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Stores values as Spark's rows, through Spark's own serializers, which it builds on first use. */
public final class RowCodec<T> implements Shape {
    private final AgnosticEncoder<T> description;
    private ExpressionEncoder.@Nullable Serializer<T> serializer;
    private ExpressionEncoder.@Nullable Deserializer<T> deserializer;

    RowCodec(AgnosticEncoder<T> description) {
        this.description = description;
    }

    @Override
    @SuppressWarnings("unchecked") // Codec passes only values of T.
    public synchronized InternalRow encode(Object value) {
        if (serializer == null) {
            serializer = expressions().createSerializer();
        }
        return serializer.apply((T) value).copy();
    }

    @Override
    public synchronized T decode(Object stored) {
        if (deserializer == null) {
            ExpressionEncoder<T> unbound = expressions();
            deserializer = unbound.resolveAndBind(
                            unbound.resolveAndBind$default$1(), unbound.resolveAndBind$default$2())
                    .createDeserializer();
        }
        return deserializer.apply((InternalRow) stored);
    }

    @Override
    public int size(Object stored) {
        return size((InternalRow) stored, description.schema());
    }

    @Override
    public Optional<ToLongFunction<Object>> micros(String column) {
        StructField[] fields = description.schema().fields();
        for (int i = 0; i < fields.length; i++) {
            if (fields[i].name().equalsIgnoreCase(column) && fields[i].dataType() instanceof TimestampType) {
                int index = i;
                return Optional.of(value -> encode(value).getLong(index));
            }
        }
        return Optional.empty();
    }

    private ExpressionEncoder<T> expressions() {
        Jvm.requireSupported();
        SparkLog.sendToFile();
        return ExpressionEncoder.apply(description);
    }

    public static int size(InternalRow row, StructType schema) {
        int size = 0;
        for (int i = 0; i < schema.length(); i++) {
            size += size(row, i, schema.fields()[i].dataType());
        }
        return size;
    }

    public static int size(SpecializedGetters holder, int index, DataType type) {
        if (holder.isNullAt(index)) {
            return 0;
        }
        if (type instanceof StructType struct) {
            return size(holder.getStruct(index, struct.length()), struct);
        }
        if (type instanceof ArrayType array) {
            return total(holder.getArray(index), array.elementType());
        }
        if (type instanceof MapType map) {
            return total(holder.getMap(index).keyArray(), map.keyType())
                    + total(holder.getMap(index).valueArray(), map.valueType());
        }
        if (type instanceof StringType) {
            return holder.getUTF8String(index).toString().length();
        }
        return type instanceof BinaryType ? holder.getBinary(index).length : FIXED_SIZE;
    }

    private static int total(ArrayData items, DataType element) {
        int size = 0;
        for (int i = 0; i < items.numElements(); i++) {
            size += size(items, i, element);
        }
        return size;
    }
}

package dev.statekit.harness.internals.spark;

import dev.statekit.harness.internals.plan.Trees;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.SessionWindowStateStoreSaveExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.StateStoreSaveExec;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a state store into values that a person can read. */
final class StateRows {
    private StateRows() {}

    /** A row's only field, or else the row. It may have more fields than the schema names. */
    static @Nullable Object decode(InternalRow row, StructType schema) {
        return decode(row, schema, List.of());
    }

    /** An aggregate's row ends in the buffers of its functions. Some keep theirs as bytes, which only they can read. */
    static @Nullable Object decode(InternalRow row, StructType schema, List<AggregateFunction> functions) {
        StructField[] columns = schema.fields().clone();
        @Nullable Object[] fields = new Object[columns.length];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = CatalystTypeConverters.convertToScala(row.get(i, columns[i].dataType()), columns[i].dataType());
        }
        int place = fields.length
                - functions.stream()
                        .mapToInt(each -> each.aggBufferAttributes().size())
                        .sum();
        for (AggregateFunction function : functions) {
            if (function instanceof TypedImperativeAggregate<?> opaque && fields[place] instanceof byte[] bytes) {
                fields[place] = CatalystTypeConverters.convertToScala(result(opaque, bytes), function.dataType());
                columns[place] = DataTypes.createStructField(function.prettyName(), function.dataType(), true);
            }
            place += function.aggBufferAttributes().size();
        }
        return fields.length == 1 ? fields[0] : new GenericRowWithSchema(fields, new StructType(columns));
    }

    /** The functions of the aggregate that this operator saves, if it saves one. */
    static List<AggregateFunction> functionsOf(SparkPlan operator) {
        boolean saves = operator instanceof StateStoreSaveExec || operator instanceof SessionWindowStateStoreSaveExec;
        return Trees.all(operator, BaseAggregateExec.class)
                .limit(saves ? 1 : 0)
                .flatMap(aggregate -> Trees.list(aggregate.aggregateExpressions()).stream())
                .map(AggregateExpression::aggregateFunction)
                .toList();
    }

    static StructType withoutLast(StructType type) {
        return new StructType(Arrays.copyOf(type.fields(), type.length() - 1));
    }

    private static <T> @Nullable Object result(TypedImperativeAggregate<T> function, byte[] buffer) {
        return function.eval(function.deserialize(buffer));
    }
}

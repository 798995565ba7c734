package dev.statekit.harness.internals.plan;

import dev.statekit.harness.internals.code.UserCode;
import dev.statekit.harness.internals.value.Kind;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.TypedAggregateExpression;
import org.apache.spark.sql.types.ObjectType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** An operator's arguments as a task gets them: through Java serialization, so that no function remembers a batch. */
final class Shipped {
    final Set<Class<?>> usersClasses = new LinkedHashSet<>();
    private final LinkedHashMap<String, Serializable> changeable = new LinkedHashMap<>();

    /** Throws, as Spark would, if the operator holds something that cannot be serialized. */
    Shipped(SparkPlan node) {
        for (int i = 0; i < node.productArity(); i++) {
            Object argument = node.productElement(i);
            if (mayHoldCode(argument) && canChange(argument)) {
                changeable.put(node.productElementName(i), (Serializable) argument);
            }
        }
    }

    /** A copy costs more than a batch, so there is none of a function that cannot change. */
    boolean needsCopies() {
        return !changeable.isEmpty();
    }

    SparkPlan fresh(SparkPlan node) {
        return needsCopies() ? Trees.with(node, SerializationUtils.clone(changeable)) : node;
    }

    private static boolean mayHoldCode(@Nullable Object argument) {
        if (argument instanceof Expression expression) {
            return Trees.nodes(expression)
                    .anyMatch(each -> each instanceof UserDefinedExpression
                            || each instanceof TypedAggregateExpression
                            || (each instanceof Literal && each.dataType() instanceof ObjectType));
        }
        if (argument instanceof scala.collection.Iterable || argument instanceof Option) {
            return Kind.parts(argument).stream().anyMatch(Shipped::mayHoldCode);
        }
        return argument != null
                && (Kind.of(argument) == Kind.OBJECT || argument.getClass().isHidden());
    }

    private boolean canChange(Object argument) {
        boolean[] found = {false};
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream()) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object part) {
                found[0] |= canChangeItself(part);
                return part;
            }
        }) {
            out.writeObject(argument);
        } catch (NotSerializableException e) {
            throw UserCode.notSerializable(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found[0];
    }

    private boolean canChangeItself(Object part) {
        if (part instanceof SerializedLambda lambda) {
            String owner = lambda.getCapturingClass().replace('/', '.');
            if (owner.matches("(org\\.apache\\.spark|scala)\\..*")) {
                return false;
            }
            try {
                usersClasses.add(ClassUtils.getClass(owner, false));
            } catch (ClassNotFoundException e) {
                throw new IllegalArgumentException("Spark's executors would not find " + owner, e);
            }
            return !IntStream.range(0, lambda.getCapturedArgCount())
                    .allMatch(i -> UserCode.isImmutable(lambda.getCapturedArg(i)));
        }
        if (Kind.of(part) != Kind.OBJECT) {
            return false;
        }
        usersClasses.add(part.getClass());
        return !UserCode.isImmutable(part);
    }
}

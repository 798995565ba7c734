package dev.statekit.harness.internals.job;

import dev.statekit.harness.internals.codec.Codec;
import dev.statekit.harness.internals.refusal.Refusal;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;

/** Finds encoders from the type arguments that a function's class declares. */
final class Types {
    private static final Map<Class<?>, Supplier<Encoder<?>>> SIMPLE = Map.of(
            String.class, Encoders::STRING,
            Long.class, Encoders::LONG,
            Integer.class, Encoders::INT,
            Double.class, Encoders::DOUBLE,
            Boolean.class, Encoders::BOOLEAN);

    private Types() {}

    @SuppressWarnings("unchecked") // The class comes from the very type argument that T stands for.
    static <T> Codec<T> of(Operator<?, ?, ?, ?> operator, int argument) {

        TypeVariable<?> variable = operator.typeVariable(argument);
        Type type = TypeUtils.getRawType(variable, operator.code().type());
        if (!(type instanceof Class<?> found)) {
            throw new Refusal("The function does not declare its types as plain classes (a lambda never"
                    + " does), so give the job its encoders with encodedAs(...).");
        }
        return Codec.of((Encoder<T>)
                SIMPLE.getOrDefault(found, () -> Encoders.bean(found)).get());
    }
}

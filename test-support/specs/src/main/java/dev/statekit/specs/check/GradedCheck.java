package dev.statekit.specs.check;

import java.lang.reflect.Method;
import java.util.Comparator;

/** One {@link Check} method. */
public record GradedCheck(Method method, int order, int points, boolean needsSpark) {
    public static final Comparator<GradedCheck> RUNNING_ORDER =
            Comparator.comparing(GradedCheck::needsSpark).thenComparingInt(GradedCheck::order);

    public static GradedCheck of(Method method) {
        Check check = method.getAnnotation(Check.class);
        if (check == null) {
            throw new IllegalArgumentException(method + " is not a @Check");
        }
        return new GradedCheck(method, check.order(), check.points(), check.spark());
    }

    public String name() {
        return method.getName();
    }
}

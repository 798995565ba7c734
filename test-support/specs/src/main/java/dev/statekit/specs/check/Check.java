package dev.statekit.specs.check;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;

/** Marks a public method, named as the rule it proves, as a graded check. */
@Test
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Check {

    /** Checks run in this order, those that need Spark after the rest. */
    int order();

    int points();

    /** Whether the check starts Spark. A learner does not wait for that while an earlier check fails. */
    boolean spark() default false;
}

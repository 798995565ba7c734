package dev.statekit.specs.check;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a class of checks a lesson. The class has one public constructor, which takes the answer. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface About {

    /** The lesson's folder under {@code exercises/} and {@code solutions/}. It starts with the lesson's number. */
    String folder();

    String title();

    int minutes();

    /** The full name of the class that the learner edits. */
    String answer();
}

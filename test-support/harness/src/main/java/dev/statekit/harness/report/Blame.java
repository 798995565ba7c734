package dev.statekit.harness.report;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Finds the user's own line in an exception that passed through Spark and the harness.
 *
 * <pre>{@code
 * Blame.explain(e); // NoSuchElementException at Chains.java:31: State is either not defined or ...
 * }</pre>
 */
public final class Blame {
    private static final int LONGEST_MESSAGE = 400;
    private static final String[] NOT_THE_USERS = {
        "java.",
        "jdk.",
        "sun.",
        "scala.",
        "org.apache.",
        "org.sparkproject.",
        "org.codehaus.",
        "io.delta.",
        "com.databricks.",
        "dev.statekit.delta.",
        "com.fasterxml.",
        "dev.statekit.specs."
    };

    private Blame() {}

    public static String explain(Throwable thrown) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(thrown);
        // Spark wraps what user code throws several times; anything else explains itself best at the top.
        Throwable cause = chain.stream()
                .filter(each -> !each.getClass().getName().startsWith("org.apache.spark."))
                .findFirst()
                .orElse(chain.get(chain.size() - 1));
        String where =
                usersLine(cause.getStackTrace()).map(line -> " at " + line).orElse("");
        String message = cause.getMessage() == null
                ? ""
                : ": "
                        + StringUtils.abbreviate(
                                cause.getMessage().lines().findFirst().orElse(""), LONGEST_MESSAGE);
        return cause.getClass().getSimpleName() + where + message;
    }

    /** The innermost frame that is not a library's, if there is one before the harness called in. */
    public static Optional<String> usersLine(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .takeWhile(frame -> !Strings.CS.startsWithAny(
                        frame.getClassName(), "dev.statekit.harness.engine.", "dev.statekit.specs.check."))
                .filter(frame -> !Strings.CS.startsWithAny(frame.getClassName(), NOT_THE_USERS))
                .filter(frame -> !frame.getClassName().matches("dev\\.statekit\\.(harness|delta|kafka)\\.[a-z]+\\..*"))
                .findFirst()
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber());
    }
}

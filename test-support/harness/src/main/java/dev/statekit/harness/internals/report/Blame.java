package dev.statekit.harness.internals.report;

import dev.statekit.harness.internals.refusal.Jvm;
import dev.statekit.harness.internals.refusal.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds the user's own line in an exception that passed through Spark and the harness. */
public final class Blame {
    private static final int LONGEST_MESSAGE = 400;
    private static final String UNREADABLE = "(its getMessage threw)";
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
        "org.junit.",
        "org.assertj.",
        "org.opentest4j.",
        "dev.statekit.specs."
    };

    private Blame() {}

    public static String explain(Throwable thrown) {
        Throwable cause = causeOf(thrown);
        String where =
                usersLine(cause.getStackTrace()).map(line -> " at " + line).orElse("");
        String message = messageOf(cause).strip().lines().findFirst().orElse("");
        return cause.getClass().getSimpleName()
                + where
                + (message.isEmpty() ? "" : ": ")
                + StringUtils.abbreviate(message, LONGEST_MESSAGE);
    }

    /** Never throws, though an exception of the user's may work its message out. */
    public static String messageOf(Throwable thrown) {
        try {
            return Objects.requireNonNullElse(thrown.getMessage(), "");
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            return UNREADABLE;
        }
    }

    /** The exception, or a stand-in if it cannot be printed: a test runner that fails to print one loses the test. */
    public static Throwable printable(Throwable thrown) {
        if (ExceptionUtils.stream(thrown).map(Blame::messageOf).noneMatch(UNREADABLE::equals)) {
            return thrown;
        }
        Throwable standIn = new RuntimeException(explain(thrown));
        standIn.setStackTrace(causeOf(thrown).getStackTrace());
        return standIn;
    }

    /** Present if the JVM lacks a flag, or if the harness itself went wrong with none of the user's code in the way. */
    public static Optional<Refusal> notTheJobs(Throwable thrown) {
        Throwable cause = causeOf(thrown);
        if (cause instanceof Refusal refusal) {
            return Optional.of(refusal);
        }
        // These are how the harness says that Spark would refuse what the job did.
        boolean onPurpose = cause instanceof IllegalArgumentException
                || cause instanceof IllegalStateException
                || cause instanceof UnsupportedOperationException
                || cause instanceof ArithmeticException
                || cause instanceof StackOverflowError;
        boolean inTheHarness = Arrays.stream(cause.getStackTrace())
                .map(StackTraceElement::getClassName)
                .filter(name -> !Strings.CS.startsWithAny(name, "java.", "jdk.", "sun."))
                .findFirst()
                .filter(name -> name.startsWith("dev.statekit.harness.internals.spark."))
                .isPresent();
        return Jvm.missingFlag(thrown)
                .or(() -> Optional.of(cause)
                        .filter(unused -> inTheHarness && !onPurpose)
                        .map(fault -> Refusal.ownFault("it ran the job", fault)));
    }

    /** Spark wraps what user code throws several times; anything else explains itself best at the top. */
    private static Throwable causeOf(Throwable thrown) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(thrown);
        return chain.stream()
                .filter(each -> !each.getClass().getName().startsWith("org.apache.spark."))
                .findFirst()
                .orElse(chain.get(chain.size() - 1));
    }

    /** The innermost frame that is not a library's, if there is one before the harness called in. */
    public static Optional<String> usersLine(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .takeWhile(frame -> !Strings.CS.startsWithAny(
                        frame.getClassName(), "dev.statekit.harness.internals.engine.", "dev.statekit.specs.check."))
                .filter(frame -> !Strings.CS.startsWithAny(frame.getClassName(), NOT_THE_USERS))
                .filter(frame -> !frame.getClassName().matches("dev\\.statekit\\.(harness|delta|kafka)\\.[a-z]+\\..*"))
                .findFirst()
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber());
    }
}

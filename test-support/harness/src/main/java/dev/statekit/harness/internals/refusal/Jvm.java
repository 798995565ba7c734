package dev.statekit.harness.internals.refusal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.launcher.JavaModuleOptions;

/** What Spark needs of the JVM that it runs in. */
public final class Jvm {
    private static final int NEWEST_JAVA = 25;
    private static final String OPENS = "--add-opens=java.base/";
    private static final Pattern CLOSED = Pattern.compile("does not (\"opens|export) |class is not accessible");

    private Jvm() {}

    public static void requireSupported() {
        requireSupported(Runtime.version().feature());
    }

    public static void requireSupported(int java) {
        if (java > NEWEST_JAVA) {
            throw new Refusal("This Spark does not start on Java " + java + ", which lacks a class that it uses. Run"
                    + " the tests on a JDK from 17 to " + NEWEST_JAVA + ".");
        }
    }

    /** Names the flag, if the failure came from a package of the JDK that Spark needs opened. */
    public static Optional<Refusal> missingFlag(Throwable failure) {
        String said = ExceptionUtils.stream(failure).map(Jvm::words).collect(Collectors.joining("\n"));
        if (!CLOSED.matcher(said).find()) {
            return Optional.empty();
        }
        List<String> missing = Arrays.stream(JavaModuleOptions.defaultModuleOptionArray())
                .filter(flag -> flag.startsWith(OPENS))
                .filter(flag -> !Object.class.getModule().isOpen(packageOf(flag), Jvm.class.getModule()))
                .toList();
        return missing.stream()
                .filter(flag -> said.contains(packageOf(flag)))
                .max(Comparator.comparingInt(String::length))
                .map(flag -> new Refusal(
                        "Spark needs the JVM flag " + flag + " here. Add it to the tests' JVM, in Maven to Surefire's"
                                + " argLine. These are all the flags of Spark's that this JVM lacks:\n"
                                + String.join(" ", missing),
                        failure));
    }

    private static String packageOf(String flag) {
        return flag.substring(OPENS.length(), flag.lastIndexOf('='));
    }

    private static String words(Throwable thrown) {
        try {
            return thrown.toString();
        } catch (RuntimeException usersOwnMessage) {
            return "";
        }
    }
}

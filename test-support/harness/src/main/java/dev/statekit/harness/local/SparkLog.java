package dev.statekit.harness.local;

import dev.statekit.local.LogFile;
import java.nio.file.Path;

/**
 * Keeps Spark's log off the screen. The system properties {@code statekit.log} and {@code statekit.log.level} choose
 * the file and the level.
 *
 * <pre>{@code
 * SparkLog.sendToFile();
 * System.err.println("Spark's log is in " + SparkLog.file());
 * }</pre>
 */
public final class SparkLog {
    private SparkLog() {}

    public static Path file() {
        return LogFile.file();
    }

    /** Does nothing in a project that has a Log4j configuration of its own. */
    public static void sendToFile() {
        LogFile.sendToFile();
    }
}

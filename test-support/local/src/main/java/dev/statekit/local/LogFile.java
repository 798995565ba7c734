package dev.statekit.local;

import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.DefaultConfiguration;

/** The file that Spark and Kafka log to. The system properties {@code statekit.log} and {@code statekit.log.level} set it. */
public final class LogFile {
    private static final String PROPERTY = "statekit.log";

    private LogFile() {}

    public static Path file() {
        return Path.of(System.getProperty(PROPERTY, "target/spark.log")).toAbsolutePath();
    }

    /** Does nothing in a project that has a Log4j configuration of its own. */
    public static synchronized void sendToFile() {
        LoggerContext context = LoggerContext.getContext(false);
        // Spark installs its own noisy defaults as soon as any code, such as a static field's, parses a schema.
        boolean sparksOwn = String.valueOf(context.getConfigLocation()).endsWith("spark/log4j2-defaults.properties");
        if (sparksOwn || context.getConfiguration() instanceof DefaultConfiguration) {
            System.setProperty(PROPERTY, file().toString());
            context.setConfigLocation(
                    URI.create(Objects.requireNonNull(LogFile.class.getResource("spark-log.properties"))
                            .toString()));
        }
    }
}

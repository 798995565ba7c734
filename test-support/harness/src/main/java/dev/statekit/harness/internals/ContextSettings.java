package dev.statekit.harness.internals;

import org.apache.spark.SparkContext;

/**
 * Changes a setting of a context that is already running, for libraries that read theirs there and not in a session.
 *
 * <pre>{@code
 * ContextSettings.set(spark.sparkContext(), "spark.delta.logStore.file.impl", MyLogStore.class.getName());
 * }</pre>
 */
public final class ContextSettings {
    private ContextSettings() {}

    public static void set(SparkContext context, String key, String value) {
        context.conf().set(key, value);
    }
}

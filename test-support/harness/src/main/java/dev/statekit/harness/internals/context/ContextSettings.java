package dev.statekit.harness.internals.context;

import dev.statekit.harness.internals.refusal.Refusal;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;

/**
 * Changes a setting of a context that is already running, for libraries that read theirs there and not in a session.
 */
public final class ContextSettings {
    private static final String OURS = "spark.statekit.own";

    private ContextSettings() {}

    public static SparkConf markAsOurs(SparkConf conf) {
        return conf.set(OURS, "true");
    }

    /** A copy of a session, with more settings. */
    public static org.apache.spark.sql.classic.SparkSession copyWith(
            SparkSession session, Map<String, String> settings) {
        var copy = ((org.apache.spark.sql.classic.SparkSession) session).cloneSession();
        settings.forEach(copy.conf()::set);
        return copy;
    }

    public static boolean anyIsRunning() {
        return SparkContext$.MODULE$.getActive().exists(context -> !context.isStopped());
    }

    public static void set(SparkContext context, String key, String value) {
        if (!context.conf().contains(OURS) && !value.equals(context.conf().get(key, ""))) {
            throw new Refusal("Your own code started this Spark, and the harness does not change it. Stop it first, or"
                    + " start it with " + key + "=" + value);
        }
        context.conf().set(key, value);
    }
}

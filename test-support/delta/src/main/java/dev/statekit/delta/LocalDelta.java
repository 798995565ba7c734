package dev.statekit.delta;

import dev.statekit.harness.internals.context.ContextSettings;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.local.Settings;
import io.delta.sql.DeltaSparkSessionExtension;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Delta on one machine: settings for real jobs, and sessions for tests.
 *
 * <pre>{@code
 * LocalDelta.newSession().range(3).write().format("delta").save(table);
 * }</pre>
 */
public final class LocalDelta {
    /** With a handful of rows, planning and compiling a query is nearly all that it costs. */
    private static final Map<String, Object> TINY_TABLES = Map.of(
            "spark.databricks.delta.snapshotPartitions",
            "1",
            "spark.databricks.delta.properties.defaults.checkpointInterval",
            "100",
            "spark.sql.adaptive.enabled",
            "false",
            "spark.sql.codegen.wholeStage",
            "false",
            "spark.sql.codegen.factoryMode",
            "NO_CODEGEN",
            "spark.sql.constraintPropagation.enabled",
            "false",
            "spark.sql.subexpressionElimination.enabled",
            "false",
            "spark.sql.lightweightPlanChangeValidation",
            "false",
            "spark.sql.dataFrameQueryContext.enabled",
            "false",
            "spark.sql.ui.explainMode",
            "simple");

    private static @Nullable SparkSession parent;

    private LocalDelta() {}

    /** {@link LocalSpark#conf()} with Delta switched on. Local commits are exclusive between processes. */
    public static SparkConf conf() {
        return Settings.withDelta(LocalSpark.conf());
    }

    /**
     * A session with settings and temporary views of its own, on the context that all tests share. It becomes the
     * calling thread's active session, where Delta looks for one.
     */
    public static synchronized SparkSession newSession() {
        SparkContext context = LocalSpark.session().sparkContext();
        if (parent == null || parent.sparkContext() != context) {
            Driver.emptyTheJvmsCache();
            ContextSettings.set(context, "spark.delta.logStore.file.impl", SteppingLogStore.class.getName());
            context.hadoopConfiguration().set("io.delta.kernel.logStore.file.impl", SteppingLogStore.class.getName());
            parent = SparkSession.builder()
                    .withExtensions(new DeltaSparkSessionExtension())
                    .config(Settings.CATALOG_KEY, Settings.DELTA_CATALOG)
                    .config(TINY_TABLES)
                    .create();
        }
        SparkSession session = parent.newSession();
        SparkSession.setActiveSession(session);
        return session;
    }
}

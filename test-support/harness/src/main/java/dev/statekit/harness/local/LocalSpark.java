package dev.statekit.harness.local;

import dev.statekit.harness.internals.context.ContextSettings;
import dev.statekit.harness.internals.context.InlineContext;
import dev.statekit.harness.internals.context.Scratch;
import dev.statekit.harness.internals.refusal.Jvm;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.local.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Settings for Spark on one machine, and the one session that all tests in a JVM share.
 *
 * <pre>{@code
 * SparkSession spark = LocalSpark.session();
 * }</pre>
 */
public final class LocalSpark {
    private static @Nullable SparkSession shared;
    private static @Nullable SparkContext sharedContext;
    private static @Nullable ClassLoader sharedLoader;

    private static boolean isOurs;

    private LocalSpark() {}

    /** Settings that are safe for real jobs: loopback only, no web UI, UTC, and the pure-Java file system. */
    public static SparkConf conf() {
        Jvm.requireSupported();
        return ContextSettings.markAsOurs(Settings.oneMachine());
    }

    /**
     * The shared session, tuned for tiny batches. Executors find classes through the context class loader that Spark
     * started under, so a caller with another one gets a new session and the old one stops. If your own code has
     * started Spark, this is a copy of your session on your context, which is neither changed nor stopped.
     */
    public static synchronized SparkSession session() {
        context();
        if (shared == null) {
            shared = isOurs ? SparkSession.builder().config(testConf()).getOrCreate() : besideTheirs();
        }
        return shared;
    }

    /** The context under {@link #session()}, for work that needs no Spark SQL. */
    public static synchronized SparkContext context() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        if (sharedContext != null && (sharedLoader != loader || sharedContext.isStopped())) {
            stop();
        }
        if (sharedContext == null) {
            SparkConf conf = testConf();
            isOurs = !ContextSettings.anyIsRunning();
            SparkContext context = isOurs ? new InlineContext(conf) : SparkContext.getOrCreate(conf);
            if (!context.isLocal()) {
                throw new Refusal("The harness reads state from this JVM, so Spark must be in local mode.");
            }
            sharedContext = context;
            sharedLoader = loader;
            if (isOurs) {
                dropDefaults(context.hadoopConfiguration());
            }
        }
        return sharedContext;
    }

    /** Stops the shared session, if there is one. A JVM can hold one Spark at a time. */
    public static synchronized void stop() {
        if (sharedContext != null) {
            if (isOurs) {
                sharedContext.stop();
            }
            sharedContext = null;
            shared = null;
        }
    }

    /** A new, empty folder, which Spark deletes when the shared session stops. */
    public static Path scratchFolder(String prefix) {
        context();
        return Scratch.folder(prefix);
    }

    private static SparkSession besideTheirs() {
        SparkSession theirs = SparkSession.builder().getOrCreate();
        Map<String, String> settings = new HashMap<>();
        for (Tuple2<String, String> setting : testConf().getAll()) {
            if (theirs.conf().isModifiable(setting._1()) && !setting._1().endsWith("timeZone")) {
                settings.put(setting._1(), setting._2());
            }
        }
        return ContextSettings.copyWith(theirs, settings);
    }

    /**
     * Each query compresses and ships Hadoop's thousand default settings. Its code has the same defaults, but for the
     * classes of its file systems and the temporary folder.
     */
    private static void dropDefaults(Configuration hadoop) {
        try {
            // Finding the file systems reloads every default, so it must come first.
            FileSystem.getFileSystemClass("file", hadoop);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (String key :
                hadoop.getValByRegex("^(?!fs\\..*\\.impl$|hadoop\\.tmp\\.dir$)").keySet()) {
            if (hadoop.getPropertySources(key)[0].endsWith("-default.xml")) {
                hadoop.unset(key);
            }
        }
    }

    private static SparkConf testConf() {
        return conf().setMaster("local[2]")
                .set("spark.sql.shuffle.partitions", "1")
                // Otherwise an endless recursion in a task ends the JVM, and with it the tests.
                .set("spark.executor.killOnFatalError.depth", "0")
                .set(
                        "spark.sql.warehouse.dir",
                        SparkLog.file()
                                .resolveSibling("spark-warehouse")
                                .toUri()
                                .toString())
                .set("spark.sql.artifact.isolation.enabled", "false")
                .set("spark.sql.codegen.wholeStage", "false")
                .set("spark.sql.streaming.pollingDelay", "0ms")
                .set("spark.sql.streaming.checkpoint.fileChecksum.enabled", "false")
                .set(
                        "spark.sql.streaming.checkpointFileManagerClass",
                        "org.apache.spark.sql.execution.streaming.checkpointing.FileSystemBasedCheckpointFileManager")
                .set("spark.shuffle.compress", "false")
                .set("spark.shuffle.spill.compress", "false")
                .set("spark.shuffle.checksum.enabled", "false")
                .set("spark.broadcast.compress", "false")
                .set("spark.broadcast.checksum", "false")
                .set("spark.buffer.pageSize", "1m")
                .set("spark.metrics.staticSources.enabled", "false")
                .set("spark.ui.retainedJobs", "10")
                .set("spark.ui.retainedStages", "10")
                .set("spark.sql.ui.retainedExecutions", "10");
    }
}

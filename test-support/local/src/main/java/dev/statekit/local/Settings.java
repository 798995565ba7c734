package dev.statekit.local;

import java.util.Map;
import org.apache.spark.SparkConf;

/** The Spark settings that the jobs and the harness share. */
public final class Settings {
    public static final String DELTA_EXTENSION = "io.delta.sql.DeltaSparkSessionExtension";
    public static final String CATALOG_KEY = "spark.sql.catalog.spark_catalog";
    public static final String DELTA_CATALOG = "org.apache.spark.sql.delta.catalog.DeltaCatalog";

    /** The state store that {@code transformWithState} needs. A change log spares it a snapshot for each batch. */
    public static final Map<String, String> ROCKS_DB = Map.of(
            "spark.sql.streaming.stateStore.providerClass",
            "org.apache.spark.sql.execution.streaming.state.RocksDBStateStoreProvider",
            "spark.sql.streaming.stateStore.rocksdb.changelogCheckpointing.enabled",
            "true");

    private Settings() {}

    /** Safe for real jobs: loopback only, no web UI, UTC, the log in its file, and the pure-Java file system. */
    public static SparkConf oneMachine() {
        LogFile.sendToFile();
        return new SparkConf()
                .setAppName("statekit")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.ui.showConsoleProgress", "false")
                .set("spark.sql.session.timeZone", "UTC")
                .set("spark.hadoop.fs.file.impl", JavaFileSystem.class.getName())
                .set("spark.hadoop.fs.AbstractFileSystem.file.impl", JavaFileContext.class.getName());
    }

    /** Switches Delta on, tuned for one machine. */
    public static SparkConf withDelta(SparkConf conf) {
        return conf.set("spark.sql.extensions", DELTA_EXTENSION)
                .set(CATALOG_KEY, DELTA_CATALOG)
                // Delta's default of 50 tasks to read a table's log is meant for a large cluster.
                .set("spark.databricks.delta.snapshotPartitions", "2")
                // Otherwise a sort gets one partition a core, and rows that tie are compared far outside the CPU's
                // cache.
                .setIfMissing("spark.sql.adaptive.coalescePartitions.initialPartitionNum", "32")
                .setIfMissing("spark.sql.adaptive.advisoryPartitionSizeInBytes", "4m");
    }
}

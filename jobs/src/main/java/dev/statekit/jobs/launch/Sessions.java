package dev.statekit.jobs.launch;

import dev.statekit.local.JavaFileContext;
import dev.statekit.local.JavaFileSystem;
import dev.statekit.local.Settings;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/** Starts Spark for a job. */
public final class Sessions {
    private static final String PARTITIONS = "spark.sql.shuffle.partitions";

    private Sessions() {}

    /** With Delta, and state in RocksDB, where it takes no heap. Tuning that the user has set stays. */
    public static SparkSession withDelta(SparkConf conf) {
        return open(conf.setIfMissing("spark.sql.extensions", Settings.DELTA_EXTENSION)
                .setIfMissing(Settings.CATALOG_KEY, Settings.DELTA_CATALOG));
    }

    /** The same without Delta, which takes time to load. */
    public static SparkSession open(SparkConf conf) {
        Settings.ROCKS_DB.forEach(conf::setIfMissing);
        // Results rest on these two. Hadoop's own rename lets two drivers both win a commit in a local folder.
        conf.set("spark.hadoop.fs.AbstractFileSystem.file.impl", JavaFileContext.class.getName())
                .set("spark.sql.session.timeZone", "UTC");
        conf.setIfMissing("spark.hadoop." + JavaFileSystem.SYNC, "true");
        SparkSession spark = SparkSession.builder().config(conf).create();
        SparkContext context = spark.sparkContext();
        // Spark's default would mean 200 state stores. A cluster's executors may not all have registered yet.
        int cores = context.defaultParallelism();
        int partitions = conf.getInt(PARTITIONS, context.isLocal() ? cores : Math.max(8, 2 * cores));
        spark.conf().set(PARTITIONS, partitions);
        // Delta's default of 50 tasks to read a table's log is meant for a large cluster.
        tune(spark, conf, "spark.databricks.delta.snapshotPartitions", Math.min(50, partitions));
        // Otherwise a sort gets one partition a core, and rows that tie are compared far outside the CPU's cache.
        tune(spark, conf, "spark.sql.adaptive.coalescePartitions.initialPartitionNum", Math.max(32, partitions));
        tune(spark, conf, "spark.sql.adaptive.advisoryPartitionSizeInBytes", (context.isLocal() ? 4 : 64) << 20);
        return spark;
    }

    private static void tune(SparkSession spark, SparkConf conf, String key, int value) {
        if (!conf.contains(key)) {
            spark.conf().set(key, value);
        }
    }
}

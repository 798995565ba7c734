package dev.statekit.jobs.launch;

import dev.statekit.jobs.cli.BadInput;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/** Whether only one driver can win each commit of a Delta table. It judges by settings, and contacts no store. */
public final class Commits {
    /** Delta's own log stores for these rename or write only if the target is absent. For file, see Sessions. */
    private static final Set<String> EXCLUSIVE =
            Set.of("file", "hdfs", "viewfs", "abfs", "abfss", "adl", "wasb", "wasbs", "gs");

    private static final Set<String> S3 = Set.of("s3", "s3a", "s3n");

    private Commits() {}

    /** Refuses a table in which one driver could overwrite the commit of another. */
    public static void requireExclusive(SparkConf conf, String table) {
        String scheme = Locations.scheme(conf, table);
        String setting = "delta.logStore." + scheme + ".impl";
        Optional<String> store = Stream.of("delta.logStore.class", setting)
                .flatMap(key -> Stream.of("spark." + key, key))
                .filter(conf::contains)
                .map(conf::get)
                .filter(name -> !name.endsWith(".DelegatingLogStore"))
                .findFirst();
        // S3 has no atomic rename, so none of the log stores that come with Delta will do there.
        String unsafe = S3.contains(scheme) ? "S3SingleDriver|Local|HDFS|Azure|GCS" : "S3SingleDriver|Local";
        if (store.map(name -> !name.matches(".*\\.(" + unsafe + ")LogStore")).orElse(EXCLUSIVE.contains(scheme))) {
            return;
        }
        String fix;
        if (S3.contains(scheme)) {
            fix = "Set spark." + setting + "=io.delta.storage.S3DynamoDBLogStore for every writer, and add the package"
                    + " io.delta:delta-storage-s3-dynamodb.";
        } else if (EXCLUSIVE.contains(scheme)) {
            fix = "Leave spark." + setting + " and spark.delta.logStore.class unset.";
        } else {
            fix = "Set spark." + setting + " to the store's own Delta log store or, if its rename is atomic and never"
                    + " overwrites, to io.delta.storage.HDFSLogStore.";
        }
        throw new BadInput("With " + store.orElse("Delta's defaults") + ", two drivers can overwrite each other's"
                + " commits to " + table + ", and rows would be lost. " + fix);
    }
}

package dev.statekit.jobs.stream;

import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.actions.RemoveFile;
import scala.Option;

/** Which Delta table a folder held, and at which version. Reading one starts no Spark job. */
record Edition(String id, long version) {
    private static final Edition NO_TABLE = new Edition("none", -1);

    static Edition of(SparkSession spark, Folder table) {
        Snapshot now = DeltaLog.forTableWithSnapshot(spark, table.path())._2();
        return now.version() < 0 ? NO_TABLE : new Edition(now.metadata().id(), now.version());
    }

    static Edition parse(String text) {
        int at = text.lastIndexOf('@');
        return new Edition(text.substring(0, at), Long.parseLong(text.substring(at + 1)));
    }

    boolean follows(Edition earlier) {
        return earlier.equals(NO_TABLE) || (id.equals(earlier.id) && version >= earlier.version);
    }

    /** How the table has come to lack rows that it had in the earlier edition, if it has. */
    Optional<String> harmSince(Edition earlier, SparkSession spark, Folder table) {
        if (!follows(earlier)) {
            return Optional.of(
                    id.equals(earlier.id)
                            ? "is an older copy, at version " + version + " and not " + earlier.version
                            : "was deleted or replaced");
        }
        if (version == earlier.version) {
            return Optional.empty();
        }
        // DELETE, RESTORE and an overwrite all remove files. So does OPTIMIZE, which says that no data changed.
        var removal = DeltaLog.forTable(spark, table.path())
                .getChanges(earlier.version + 1, version, Option.empty(), false)
                .find(commit -> commit._2().exists(action -> action instanceof RemoveFile file && file.dataChange()));
        return removal.isEmpty()
                ? Optional.empty()
                : Optional.of("had rows deleted, overwritten or restored in version "
                        + removal.get()._1());
    }

    @Override
    public String toString() {
        return id + "@" + version;
    }
}

package dev.statekit.lessons.gaplesssequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.statekit.delta.LocalDelta;
import dev.statekit.specs.sequence.Numbered;
import dev.statekit.specs.sequence.Sequence;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table that another program has written to. */
class EndTest {
    private final SparkSession spark = LocalDelta.newSession();

    @TempDir
    Path table;

    @Test
    void changedRowsAreRefusedByTheirCauseUntilTheyAreRestored() {
        append("a", 2);
        append("b", 3);
        sql("ALTER TABLE %s SET TBLPROPERTIES (delta.appendOnly = false)");
        refusedAfter("DELETE FROM %s WHERE tno = 5", "DELETE in version 3");
        refusedAfter("RESTORE %s VERSION AS OF 0", "RESTORE in version 4");
        sql("RESTORE %s VERSION AS OF 2");
        refusedAfter("UPDATE %s SET tno = tno - 1", "UPDATE in version 6");
        sql("RESTORE %s VERSION AS OF 1");
        refusedAfter("INSERT INTO %s VALUES (6, 'other', 0)", "WRITE in version 8");
        sql("RESTORE %s VERSION AS OF 1");
        assertThat(append("c", 2)).isEqualTo("6..7");
    }

    @Test
    void aTableWhoseCommitsHaveNoNotesGoesOnAndIsGuardedToo() {
        spark.conf().set("spark.databricks.delta.properties.defaults.columnMapping.mode", "name");
        appendWithNoNote("a", 0, 2);
        appendWithNoNote("b", 2, 5);
        sql("DELETE FROM %s WHERE tno = 5");
        assertThatIllegalArgumentException().isThrownBy(() -> append("c", 1)).withMessageContaining("DELETE");
        sql("RESTORE %s VERSION AS OF 1");
        sql("OPTIMIZE %s");
        spark.conf().set("spark.databricks.delta.retentionDurationCheck.enabled", false);
        spark.conf().set("spark.sql.sources.parallelPartitionDiscovery.parallelism", 1);
        sql("VACUUM %s RETAIN 0 HOURS");
        assertThat(append("a", 2)).isEqualTo("1..2");
        assertThat(append("c", 2)).isEqualTo("6..7");
    }

    private void refusedAfter(String statement, String cause) {
        sql(statement);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> append("c", 2))
                .withMessageContaining(cause)
                .withMessageEndingWith("RESTORE it to version 1, or start a new table after number 5");
    }

    private String append(String batch, int rows) {
        return Numbered.collect(
                        new GaplessSequence()
                                .append(spark.range(0, rows, 1, 1).toDF(), batch, Sequence.at(table.toString())),
                        "id")
                .toString();
    }

    /** As the first release wrote a batch. */
    private void appendWithNoNote(String batch, long after, long last) {
        spark.range(0, last - after, 1, 1)
                .selectExpr("id + " + (after + 1) + " AS tno", "'" + batch + "' AS _batch", "id")
                .write()
                .format("delta")
                .mode("append")
                .option("txnAppId", "sequence")
                .option("txnVersion", after)
                .option("delta.dataSkippingNumIndexedCols", 2)
                .save(table.toString());
    }

    private void sql(String statement) {
        spark.sql(statement.formatted("delta.`" + table + "`"));
    }
}

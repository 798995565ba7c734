package dev.statekit.lessons.mergingchains;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.delta.LocalDelta;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OlderTableTest {
    @Test
    void aTableWithNoFirstIdGoesOnAndKeepsItsOldIds(@TempDir Path folder) {
        SparkSession spark = LocalDelta.newSession();
        String table = folder.toString();
        // As the first release left it, after c's chain had been absorbed by b's.
        spark.sql("SELECT key, sha2(oldest, 256) AS chain_id, since"
                        + " FROM VALUES ('a', 'a', 1L), ('b', 'b', 2L), ('c', 'b', 2L) AS t(key, oldest, since)")
                .write()
                .format("delta")
                .save(table);

        new MergingChains()
                .link(spark.sql("SELECT 'd' AS key, explode(array('a', 'b')) AS linked, now() AS at"), table);

        Dataset<Row> ids =
                spark.sql("SELECT key, sha2(key, 256) AS id FROM VALUES ('a'), ('b'), ('c'), ('d') AS t(key)");
        assertThat(new MergingChains()
                        .resolve(ids.select("id"), table)
                        .where("chain_id = sha2('a', 256)")
                        .join(ids, "id")
                        .select("key")
                        .collectAsList())
                .extracting(row -> row.getString(0))
                .containsExactlyInAnyOrder("a", "b", "c");
    }
}

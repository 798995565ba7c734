package dev.statekit.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.harness.local.LocalSpark;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class LocalSparkTest {
    @Test
    void hadoopsDefaultsStayDroppedOnceFilesAreUsed() {
        SparkSession spark = LocalSpark.session();
        String files = LocalSpark.scratchFolder("files").resolve("rows").toString();

        spark.range(3).write().parquet(files);

        assertThat(spark.read().parquet(files).count()).isEqualTo(3);
        assertThat(spark.sparkContext().hadoopConfiguration().size()).isLessThan(100);
    }
}

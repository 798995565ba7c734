package dev.statekit.jobs.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.local.JavaFileContext;
import dev.statekit.local.LogFile;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionsTest {
    @BeforeAll
    static void keepTheScreenClear() {
        LogFile.sendToFile();
    }

    @Test
    void bareSettingsGetFewStateStoresAndExclusiveCommits(@TempDir java.nio.file.Path folder) throws IOException {
        SparkConf conf = new SparkConf()
                .setMaster("local[3]")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false");
        try (SparkSession spark = Sessions.open(conf)) {
            assertThat(spark.conf().get("spark.sql.shuffle.partitions")).isEqualTo("3");
            Configuration hadoop = spark.sparkContext().hadoopConfiguration();
            FileContext context = FileContext.getLocalFSFileContext(hadoop);
            assertThat(context.getDefaultFileSystem()).isInstanceOf(JavaFileContext.class);

            // Beside it, Hadoop's own file system writes checksums and verifies them.
            FileSystem files = FileSystem.newInstanceLocal(new Configuration());
            Path file = new Path(folder.resolve("file").toUri());
            try (var out = files.create(file)) {
                out.write('a');
            }
            context.rename(
                    new Path(Files.writeString(folder.resolve("draft"), "b").toUri()), file, Options.Rename.OVERWRITE);
            try (var in = files.open(file)) {
                assertThat(in.read()).isEqualTo('b');
            }
        }
    }

    /** Only settings are read, so no store is contacted. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table:1                 |                                                                      |
            hdfs://x.invalid/t      |                                                                      |
            abfss://c@x.invalid/t   |                                                                      |
            gs://x.invalid/t        |                                                                      |
            s3a://x.invalid/t       | spark.delta.logStore.s3a.impl=io.delta.storage.S3DynamoDBLogStore    |
            oss://x.invalid/t       | delta.logStore.class=io.delta.storage.HDFSLogStore                   |
            S3://x.invalid/t        |                                                                      | spark.delta.logStore.s3.impl=io.delta.storage.S3DynamoDBLogStore
            s3a://x.invalid/t       | spark.delta.logStore.s3.impl=io.delta.storage.S3DynamoDBLogStore     | spark.delta.logStore.s3a.impl=
            s3a://x.invalid/t       | spark.delta.logStore.class=io.delta.storage.HDFSLogStore             | S3DynamoDBLogStore
            /t                      | spark.hadoop.fs.defaultFS=s3a://x.invalid                            | S3DynamoDBLogStore
            oss://x.invalid/t       |                                                                      | spark.delta.logStore.oss.impl
            /t                      | spark.delta.logStore.file.impl=io.delta.storage.LocalLogStore        | unset
            """)
    void aStoreWithNoExclusiveCommitIsRefusedWithItsSetting(String table, String setting, String fix) {
        SparkConf conf = new SparkConf(false);
        if (setting != null) {
            conf.set(setting.split("=", -1)[0], setting.split("=", -1)[1]);
        }
        Throwable refusal = catchThrowable(() -> Commits.requireExclusive(conf, table));

        if (fix == null) {
            assertThat(refusal).isNull();
        } else {
            assertThat(refusal).isInstanceOf(BadInput.class).hasMessageContaining(fix);
        }
    }
}

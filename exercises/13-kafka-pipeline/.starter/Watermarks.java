package dev.statekit.lessons.kafkapipeline;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Spark drops late events and only counts them. Its checkpoint says where it drew the line, also on a replay. */
final class Watermarks {
    private Watermarks() {}

    /** In this batch, Spark drops each event at or before the returned time: the watermark of the batch before. */
    static Instant lateUpTo(SparkSession spark, String checkpoint, long batchId) throws IOException {
        if (batchId == 0) {
            return Instant.EPOCH;
        }
        Path plan = new Path(checkpoint, "offsets/" + (batchId - 1));
        try (InputStream in =
                plan.getFileSystem(spark.sparkContext().hadoopConfiguration()).open(plan)) {
            // The first line is the format's version, and the second describes the batch.
            String batch = new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList()
                    .get(1);
            return Instant.ofEpochMilli(new ObjectMapper()
                    .readTree(batch)
                    .required("batchWatermarkMs")
                    .asLong());
        }
    }
}

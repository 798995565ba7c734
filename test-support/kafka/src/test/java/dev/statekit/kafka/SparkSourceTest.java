package dev.statekit.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.harness.local.LocalSpark;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SparkSourceTest {
    @Test
    @Timeout(120)
    void sparkStreamsOldAndNewRecordsThroughTheseClients() throws Exception {
        try (Topic topic = Broker.shared().newTopic(2)) {
            List<Stored> sent =
                    new ArrayList<>(topic.send(Message.of("é", "before").toPartition(0)));
            SparkSession spark = LocalSpark.session();
            StreamingQuery query = spark.readStream()
                    .format("kafka")
                    .options(topic.sparkOptions())
                    .load()
                    .selectExpr("partition", "offset", "string(key)", "string(value)", "timestamp")
                    .writeStream()
                    .format("memory")
                    .queryName("from_kafka")
                    .option(
                            "checkpointLocation",
                            LocalSpark.scratchFolder("kafka").toString())
                    .start();
            try {
                query.processAllAvailable();
                sent.addAll(topic.send(Message.tombstone("é").toPartition(1)));
                // The first call may be answered by a look at the offsets that began before the send.
                query.processAllAvailable();
                query.processAllAvailable();
            } finally {
                query.stop();
            }
            assertThat(spark.table("from_kafka").collectAsList())
                    .map(row -> new Stored(
                            row.getInt(0),
                            row.getLong(1),
                            row.getString(2),
                            row.getString(3),
                            row.getTimestamp(4).toInstant()))
                    .isEqualTo(sent);
        }
    }
}

package dev.statekit.lessons.kafkapipeline;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.KafkaPipelineLesson;
import dev.statekit.specs.kafkapipeline.Pipeline;
import dev.statekit.specs.kafkapipeline.Reasons;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import java.io.IOException;
import java.time.Instant;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;

/** One query carries both the chained events and the records they came from, and each write can be repeated. */
public final class KafkaPipeline implements KafkaPipelineLesson {
    @Override
    public DataStreamWriter<?> query(SparkSession spark, Pipeline pipeline, ChainStep chains, Sequencer sequencer) {
        Dataset<Row> kafka = spark.readStream()
                .format("kafka")
                .options(pipeline.kafka())
                .option("startingOffsets", "earliest")
                .load();
        Dataset<Row> records = Records.parse(kafka, pipeline.ahead());
        // Bad records leave before the watermark is taken, so their times cannot move it.
        Dataset<Event> events =
                records.where(col("reason").isNull()).select("event.*").as(Encoders.bean(Event.class));
        return chains.chain(events, pipeline.gap(), pipeline.lateness())
                .select(struct(col("*")).as("chained"))
                .unionByName(records, true)
                .writeStream()
                .option("checkpointLocation", pipeline.checkpoint())
                .foreachBatch((Dataset<Row> batch, Long batchId) -> store(batch, batchId, pipeline, sequencer));
    }

    private static void store(Dataset<Row> batch, long batchId, Pipeline pipeline, Sequencer sequencer)
            throws IOException {
        SparkSession spark = batch.sparkSession();
        String name = sequencer.microBatchName(spark, batchId);
        Instant lateUpTo = Watermarks.lateUpTo(spark, pipeline.checkpoint(), batchId);
        Column late = when(col("event.at").leq(lit(lateUpTo)), Reasons.LATE);
        // Without the cache, each action would read Kafka and run the chain step again.
        Dataset<Row> kept = batch.withColumn("reason", coalesce(col("reason"), late))
                .where(col("chained").isNotNull().or(col("reason").isNotNull()))
                .persist();
        try {
            // A count reads every partition, which Spark needs to save its state, even if both writes are skipped.
            Row counts = kept.agg(count("chained"), count("reason")).first();
            if (counts.getLong(0) > 0) {
                Sequence sequence = Sequence.at(pipeline.table()).orderedBy(col("at"), col("key"), col("position"));
                sequencer.append(kept.where(col("chained").isNotNull()).select("chained.*"), name, sequence);
            }
            if (counts.getLong(1) > 0) {
                // Delta skips a write whose version it has seen from this query.
                kept.where(col("reason").isNotNull())
                        .select("topic", "partition", "offset", "value", "reason")
                        .write()
                        .format("delta")
                        .mode("append")
                        .option("txnAppId", spark.sparkContext().getLocalProperty("sql.streaming.queryId"))
                        .option("txnVersion", batchId)
                        .save(pipeline.rejects());
            }
        } finally {
            kept.unpersist();
        }
    }
}

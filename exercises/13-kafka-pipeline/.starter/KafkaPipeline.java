package dev.statekit.lessons.kafkapipeline;

import dev.statekit.specs.NotStarted;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.kafkapipeline.KafkaPipelineLesson;
import dev.statekit.specs.kafkapipeline.Pipeline;
import dev.statekit.specs.sequence.Sequencer;
import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;

/** Reads events from Kafka, chains and numbers them into one Delta table, and lists the rest in another. */
public final class KafkaPipeline implements KafkaPipelineLesson {
    @Override
    public DataStreamWriter<?> query(SparkSession spark, Pipeline pipeline, ChainStep chains, Sequencer sequencer) {
        // TODO: where does a new query start to read?
        Dataset<Row> kafka =
                spark.readStream().format("kafka").options(pipeline.kafka()).load();
        return route(Records.parse(kafka, pipeline.ahead()), pipeline, chains)
                .writeStream()
                .option("checkpointLocation", pipeline.checkpoint())
                .foreachBatch((Dataset<Row> batch, Long batchId) -> store(batch, batchId, pipeline, sequencer));
    }

    static Dataset<Row> route(Dataset<Row> records, Pipeline pipeline, ChainStep chains) {
        // TODO: put the good events through the chain step, and return all that store() needs, as one stream.
        throw new NotStarted();
    }

    static void store(Dataset<Row> batch, long batchId, Pipeline pipeline, Sequencer sequencer) throws IOException {
        // TODO: give the chained events to the sequencer, and write the rejects. Watermarks says which are late.
        throw new NotStarted();
    }
}

package dev.statekit.specs.kafkapipeline;

import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.sequence.Sequencer;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;

/** What an answer to lesson 13 supplies. */
public interface KafkaPipelineLesson {
    /** The whole query, with its checkpoint. The caller chooses a trigger and starts it. */
    DataStreamWriter<?> query(SparkSession spark, Pipeline pipeline, ChainStep chains, Sequencer sequencer);
}

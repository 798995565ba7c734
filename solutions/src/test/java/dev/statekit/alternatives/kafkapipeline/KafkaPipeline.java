package dev.statekit.alternatives.kafkapipeline;

import static org.apache.spark.sql.functions.col;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.KafkaPipelineLesson;
import dev.statekit.specs.kafkapipeline.Pipeline;
import dev.statekit.specs.sequence.Sequence;
import dev.statekit.specs.sequence.Sequencer;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.types.DataTypes;

/** Lesson 13 another way: SQL parses, the rejects come first and are merged, and late copies are not listed. */
public final class KafkaPipeline implements KafkaPipelineLesson {
    private static final String REASON = """
            CASE WHEN value IS NULL THEN 'tombstone'
                 WHEN NOT is_object(string(value)) THEN 'malformed'
                 WHEN exists(array(j.key, j.id, j.type, j.at), f -> nvl(f, '') = '') THEN 'missing-field'
                 WHEN at IS NULL OR at < 0 THEN 'bad-time'
                 WHEN at > unix_millis(least(timestamp, current_timestamp())) + %d THEN 'future-time'
            END AS reason""";

    @Override
    public DataStreamWriter<?> query(SparkSession spark, Pipeline pipeline, ChainStep chains, Sequencer sequencer) {
        spark.udf().register("is_object", (UDF1<String, Boolean>) KafkaPipeline::isObject, DataTypes.BooleanType);
        Dataset<Row> records = spark.readStream()
                .format("kafka")
                .option("startingOffsets", "earliest")
                .options(pipeline.kafka())
                .load()
                .selectExpr("*", "from_json(string(value), 'key STRING, id STRING, type STRING, at STRING') AS j")
                .selectExpr(
                        "*",
                        "unix_millis(try_cast(regexp_extract(j.at, '^[0-9]{4}-[0-9]{2}-[0-9]{2}T.*', 0) AS TIMESTAMP)) AS at")
                .selectExpr(
                        "topic",
                        "partition",
                        "offset",
                        "string(value) AS value",
                        "j.key",
                        "j.id",
                        "j.type",
                        "timestamp_millis(at) AS at",
                        REASON.formatted(pipeline.ahead().toMillis()));
        Dataset<Event> events = records.where("reason IS NULL")
                .select("key", "id", "type", "at")
                .as(Encoders.bean(Event.class));
        return records.unionByName(
                        chains.chain(events, pipeline.gap(), pipeline.lateness())
                                .toDF(),
                        true)
                .writeStream()
                .option("checkpointLocation", pipeline.checkpoint())
                .foreachBatch((Dataset<Row> batch, Long id) -> store(batch.localCheckpoint(), id, pipeline, sequencer));
    }

    /** from_json takes single quotes, NaN and text after the object. */
    private static boolean isObject(String text) {
        try (JsonParser parser = new JsonFactory().createParser(text)) {
            return parser.nextToken() == JsonToken.START_OBJECT
                    && parser.skipChildren().nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }

    private static void store(Dataset<Row> batch, long id, Pipeline pipeline, Sequencer sequencer) {
        SparkSession spark = batch.sparkSession();
        long lateUpTo = id == 0
                ? 0
                : spark.read()
                        .json(pipeline.checkpoint() + "/offsets/" + (id - 1))
                        .selectExpr("max(batchWatermarkMs)")
                        .first()
                        .getLong(0);
        Dataset<Row> late = batch.where("topic IS NOT NULL AND reason IS NULL AND unix_millis(at) <= " + lateUpTo);
        if (DeltaTable.isDeltaTable(spark, pipeline.table())) {
            late = late.join(spark.read().format("delta").load(pipeline.table()), "id", "anti");
        }
        Dataset<Row> rejects = batch.where("reason IS NOT NULL")
                .unionByName(late)
                .selectExpr("topic", "partition", "offset", "value", "nvl(reason, 'late') AS reason");
        if (DeltaTable.isDeltaTable(spark, pipeline.rejects())) {
            DeltaTable.forPath(spark, pipeline.rejects())
                    .as("old")
                    .merge(
                            rejects.as("new"),
                            "old.topic = new.topic AND old.partition = new.partition AND old.offset = new.offset")
                    .whenNotMatched()
                    .insertAll()
                    .execute();
        } else {
            rejects.write().format("delta").save(pipeline.rejects());
        }
        sequencer.append(
                batch.where("topic IS NULL").select("key", "id", "type", "at", "chainId", "position"),
                sequencer.microBatchName(spark, id),
                Sequence.at(pipeline.table()).orderedBy(col("at"), col("id")));
    }
}

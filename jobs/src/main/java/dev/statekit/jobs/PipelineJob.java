package dev.statekit.jobs;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.kafkapipeline.KafkaPipelineLesson;
import dev.statekit.specs.kafkapipeline.Pipeline;
import dev.statekit.specs.kafkapipeline.Reasons;
import dev.statekit.specs.sequence.Sequencer;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lesson 13's pipeline with its options, for {@code kit run} and {@code spark-submit} alike. */
public final class PipelineJob extends StreamOptions {
    @Option(names = "--topic", required = true, paramLabel = "T", description = "The Kafka topic to read.")
    String topic = "";

    @Option(
            names = "--rejects",
            paramLabel = "DIR",
            description = "The Delta table of bad and late records. Default: TABLE-rejects.")
    @Nullable
    String rejects;

    @Option(
            names = "--ahead",
            paramLabel = "SPAN",
            description = "How far into the future an event may be dated. Default: a tenth of the lateness.")
    @Nullable
    Duration ahead;

    @Option(
            names = "--max-batch",
            paramLabel = "N",
            description = "The most records in a batch. Default: no limit, so that a backlog makes nothing late.")
    @Nullable
    Long maxBatch;

    @Option(
            names = "--kafka",
            paramLabel = "KEY=VALUE",
            description = "A setting for Kafka's consumer, such as security.protocol=SSL.")
    Map<String, String> kafka = new LinkedHashMap<>();

    /** The three lessons' answers. */
    public record Steps(KafkaPipelineLesson pipeline, ChainStep chains, Sequencer sequencer) {}

    public String topic() {
        return topic;
    }

    public boolean hasKafkaSettings() {
        return !kafka.isEmpty();
    }

    @Override
    public void validate() {
        super.validate();
        requireApart(rejects(), table);
        requireApart(rejects(), checkpoint);
        if (!topic.matches("[a-zA-Z0-9._-]{1,249}")) {
            throw new BadInput("--topic " + topic + " is not one topic's name: letters, digits, dots, _ and -.");
        }
        if (maxBatch != null && maxBatch < 1) {
            throw new BadInput("--max-batch must be at least 1.");
        }
    }

    /** Ties the checkpoint to the topic and the table, or refuses one that is tied to others. */
    public void claim(SparkSession spark, boolean ownBroker) throws IOException {
        Terms.settle(spark, this, "topic " + topic + (ownBroker ? " on the kit's own broker" : " on a given broker"));
    }

    /** Runs until it is stopped or, with {@code --once}, has caught up. */
    public void run(SparkSession spark, String bootstrap, Steps steps, StopSignal stop, PrintWriter out)
            throws Exception {
        Pipeline pipeline = new Pipeline(
                sourceOptions(bootstrap),
                table,
                rejects(),
                checkpoint,
                gap,
                lateness,
                ahead == null ? lateness.dividedBy(10) : ahead);
        try {
            new Watch(() -> totals(spark), stop, out)
                    .run(() -> steps.pipeline
                            .query(spark, pipeline, steps.chains, steps.sequencer)
                            .trigger(trigger())
                            .start());
        } catch (StreamingQueryException e) {
            // By name, since a cluster brings Kafka's classes and the jar must not need them to load.
            if (ExceptionUtils.stream(e)
                    .anyMatch(cause -> cause.getClass().getSimpleName().equals("UnknownTopicOrPartitionException"))) {
                throw new BadInput("Kafka at " + bootstrap + " has no topic " + topic + ".", e);
            }
            throw e;
        }
    }

    private Map<String, String> sourceOptions(String bootstrap) {
        Map<String, String> options = new HashMap<>();
        // Kafka's default would hand over the records of aborted transactions.
        options.put("kafka.isolation.level", "read_committed");
        kafka.forEach((key, value) -> options.put("kafka." + key, value));
        options.put("kafka.bootstrap.servers", bootstrap);
        options.put("subscribe", topic);
        if (maxBatch != null) {
            options.put("maxOffsetsPerTrigger", maxBatch.toString());
        }
        return options;
    }

    private String rejects() {
        return rejects == null ? new Path(table) + "-rejects" : rejects;
    }

    private String totals(SparkSession spark) {
        long all = 0;
        long late = 0;
        if (DeltaTable.isDeltaTable(spark, rejects())) {
            Row counts = spark.read()
                    .format("delta")
                    .load(rejects())
                    .selectExpr("count(*)", "count_if(reason = '" + Reasons.LATE + "')")
                    .first();
            all = counts.getLong(0);
            late = counts.getLong(1);
        }
        return Watch.rowsIn(spark, table) + String.format(Locale.ROOT, ", rejects %,d, late %,d", all - late, late);
    }
}

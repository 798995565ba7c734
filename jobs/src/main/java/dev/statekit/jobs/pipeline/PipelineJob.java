package dev.statekit.jobs.pipeline;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.launch.Job;
import dev.statekit.jobs.launch.Sessions;
import dev.statekit.jobs.stream.StopSignal;
import dev.statekit.jobs.stream.StreamOptions;
import dev.statekit.jobs.stream.Terms;
import dev.statekit.jobs.stream.Watch;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.kafkapipeline.KafkaPipelineLesson;
import dev.statekit.specs.kafkapipeline.Pipeline;
import dev.statekit.specs.sequence.Sequencer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Lesson 13's pipeline. {@code kit run} extends it with a broker and a generator. */
@Command(
        name = "pipeline",
        description = "Streams a Kafka topic into a Delta table, with the answers to lessons 08, 11 and 13.")
public class PipelineJob extends Job {
    @Mixin
    protected StreamOptions options = new StreamOptions();

    @Option(names = "--topic", required = true, paramLabel = "T", description = "The Kafka topic to read.")
    protected String topic = "";

    @Option(
            names = "--bootstrap",
            paramLabel = "ADDR",
            description = "Kafka's brokers. Without it, kit run starts one, with its data in the checkpoint.")
    protected @Nullable String bootstrap;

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
    protected Map<String, String> kafka = new LinkedHashMap<>();

    /** The job, but for its broker. */
    protected interface Reading {
        /** {@code admitted} runs once the topic is known to be the checkpoint's, before any record is read */
        void from(String address, Runnable admitted) throws Exception;
    }

    @Override
    public final List<Class<?>> answers() {
        return List.of(ChainStep.class, Sequencer.class, KafkaPipelineLesson.class);
    }

    @Override
    public final void run(SparkConf conf) throws Exception {
        options.validate(conf);
        if (!topic.matches("[a-zA-Z0-9._-]{1,249}")) {
            throw new BadInput("--topic " + topic + " is not one topic's name: letters, digits, dots, _ and -.");
        }
        if (maxBatch != null && maxBatch < 1) {
            throw new BadInput("--max-batch must be at least 1.");
        }
        validateSupply();
        try (StopSignal stop = new StopSignal();
                SparkSession spark = Sessions.withDelta(conf)) {
            String broker = bootstrap == null ? "the kit's own broker" : "a given broker";
            Terms terms = Terms.settle(spark, options, "topic " + topic + " on " + broker);
            supply(stop, (address, admitted) -> read(spark, terms, stop, address, admitted));
        }
    }

    protected void validateSupply() {
        if (bootstrap == null) {
            throw new BadInput("Give Kafka's brokers with --bootstrap.");
        }
    }

    protected void supply(StopSignal stop, Reading reading) throws Exception {
        reading.from(Objects.requireNonNull(bootstrap), () -> {});
    }

    private void read(SparkSession spark, Terms terms, StopSignal stop, String address, Runnable admitted)
            throws Exception {
        // Kafka's default would hand over the records of aborted transactions.
        Map<String, String> consumer = new HashMap<>(Map.of("isolation.level", "read_committed"));
        consumer.putAll(kafka);
        consumer.put("bootstrap.servers", address);
        Map<String, String> source = new HashMap<>(Map.of("subscribe", topic));
        consumer.forEach((key, value) -> source.put("kafka." + key, value));
        try (TopicGuard guard = new TopicGuard(consumer, topic, terms)) {
            guard.admit(new Upgrade(spark, Map.copyOf(source), terms, err()));
            admitted.run();
            out().println("Reading topic " + topic + " at " + address + ". Ctrl-C stops.");
            if (maxBatch != null) {
                source.put("maxOffsetsPerTrigger", maxBatch.toString());
            }
            Pipeline pipeline = new Pipeline(
                    source,
                    options.table(),
                    options.rejects(),
                    options.checkpoint(),
                    options.gap(),
                    options.lateness(),
                    options.ahead());
            Sequencer sequencer = new GuardedSequencer(answer(Sequencer.class), guard, terms);
            try {
                new Watch(terms, stop, out())
                        .run(() -> answer(KafkaPipelineLesson.class)
                                .query(spark, pipeline, answer(ChainStep.class), sequencer)
                                .trigger(options.trigger())
                                .start());
            } catch (StreamingQueryException e) {
                guard.explain();
                throw e;
            }
        }
    }
}

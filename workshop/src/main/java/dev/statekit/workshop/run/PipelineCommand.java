package dev.statekit.workshop.run;

import dev.statekit.delta.LocalDelta;
import dev.statekit.jobs.Jobs;
import dev.statekit.jobs.PipelineJob;
import dev.statekit.jobs.StopSignal;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.kafka.Broker;
import dev.statekit.kafka.BrokerException;
import dev.statekit.kafka.Topic;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.kafkapipeline.Delivery;
import dev.statekit.specs.kafkapipeline.KafkaPipelineLesson;
import dev.statekit.specs.sequence.Sequencer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kit run pipeline}. */
@Command(
        name = "pipeline",
        description = "Streams a Kafka topic into a Delta table, with the answers to lessons 08, 11 and 13.")
final class PipelineCommand extends JobCommand {
    private static final long FOR_EVER = Long.MAX_VALUE;
    private static final int PARTITIONS = 4;
    private static final int LARGEST_SEND = 20_000;

    @Mixin
    PipelineJob job = new PipelineJob();

    @Option(
            names = "--bootstrap",
            paramLabel = "ADDR",
            description = "Kafka's brokers. Default: one of the kit's own, with its data in the checkpoint.")
    @Nullable
    String bootstrap;

    @Option(
            names = "--generate",
            arity = "0..1",
            fallbackValue = "" + FOR_EVER,
            paramLabel = "N",
            description =
                    "Feeds the topic disordered, redelivered and broken events: 1,000 a second, or N at the start.")
    long generate;

    @Override
    List<String> lessons() {
        return List.of("08", "11", "13");
    }

    @Override
    void run(Answers answers) throws Exception {
        validate();
        PipelineJob.Steps steps = new PipelineJob.Steps(
                answers.of("13", KafkaPipelineLesson.class),
                answers.of("08", ChainStep.class),
                answers.of("11", Sequencer.class));
        // The kit's own client cannot log in, so a broker that needs settings is left to Spark's.
        try (StopSignal stop = new StopSignal();
                Broker given = bootstrap == null || job.hasKafkaSettings() ? null : Broker.at(bootstrap);
                SparkSession spark = SparkSession.builder()
                        .config(Jobs.withDefaults(LocalDelta.enable(answers.sparkConf())))
                        .create()) {
            job.claim(spark, bootstrap == null);
            try (Broker own = bootstrap == null ? Broker.inProcess(Path.of(job.checkpoint(), "broker")) : null) {
                Broker broker = own == null ? given : own;
                String address = own == null ? Objects.requireNonNull(bootstrap) : own.address();
                // A mistyped name must not make a topic on someone's cluster.
                Topic topic =
                        broker != null && (own != null || generate > 0) ? broker.topic(job.topic(), PARTITIONS) : null;
                ScheduledExecutorService feeder = Executors.newSingleThreadScheduledExecutor();
                try {
                    if (topic != null) {
                        feed(topic, feeder, stop);
                    }
                    out().println("Reading topic " + job.topic() + " at " + address + ". Ctrl-C stops.");
                    job.run(spark, address, steps, stop, out());
                } finally {
                    feeder.shutdown();
                    feeder.awaitTermination(1, TimeUnit.MINUTES);
                }
            }
        } catch (BrokerException e) {
            throw new BadInput(String.valueOf(e.getMessage()), e);
        }
    }

    private void validate() {
        job.validate();
        if (generate < 0 || (generate == FOR_EVER && job.once())) {
            throw new BadInput("--generate needs a number of records here, such as --generate 10000.");
        }
        if (generate > 0 && job.hasKafkaSettings()) {
            throw new BadInput("--generate cannot be used with --kafka: the generator takes no settings.");
        }
        if (bootstrap == null && job.checkpoint().matches("\\w{2,}:/.*")) {
            throw new BadInput("The kit's own broker needs a plain local path as --checkpoint. Or give --bootstrap.");
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    private void feed(Topic topic, ScheduledExecutorService feeder, StopSignal stop) {
        if (generate != FOR_EVER) {
            for (long left = generate; left > 0 && !stop.received(); left -= LARGEST_SEND) {
                send(topic, (int) Math.min(left, LARGEST_SEND));
            }
            return;
        }
        feeder.scheduleAtFixedRate(
                () -> {
                    try {
                        send(topic, Traffic.CHUNK);
                    } catch (BrokerException e) {
                        err().println("The generator failed to send: " + e.getMessage());
                    }
                },
                0,
                Traffic.CHUNK,
                TimeUnit.MILLISECONDS);
    }

    private void send(Topic topic, int records) {
        long sent = topic.endOffsets().stream().mapToLong(Long::longValue).sum();
        topic.send(new Traffic(job.lateness())
                .records(sent, records).stream().map(Delivery::message).toList());
    }
}

package dev.statekit.workshop.run;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.pipeline.PipelineJob;
import dev.statekit.jobs.stream.StopSignal;
import dev.statekit.kafka.Broker;
import dev.statekit.kafka.BrokerException;
import dev.statekit.kafka.Topic;
import dev.statekit.specs.kafkapipeline.Delivery;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code kit run pipeline}: the job, with a broker of its own and made-up records if they are wanted. */
@Command(name = "pipeline")
final class PipelineCommand extends PipelineJob {
    private static final long FOR_EVER = Long.MAX_VALUE;
    private static final int PARTITIONS = 4;
    private static final int LARGEST_SEND = 20_000;

    @Option(
            names = "--generate",
            arity = "0..1",
            fallbackValue = "" + FOR_EVER,
            paramLabel = "N",
            description =
                    "Feeds the topic disordered, redelivered and broken events: 1,000 a second, or N at the start.")
    long generate;

    @Override
    protected void supply(StopSignal stop, Reading reading) throws Exception {
        // The kit's own client cannot log in, so a broker that needs settings is left to the job's.
        if (bootstrap != null && !kafka.isEmpty()) {
            super.supply(stop, reading);
            return;
        }
        try (Broker broker =
                bootstrap == null ? Broker.inProcess(Path.of(options.checkpoint(), "broker")) : Broker.at(bootstrap)) {
            // A mistyped name must not make a topic on someone's cluster.
            if (bootstrap != null && generate == 0) {
                super.supply(stop, reading);
                return;
            }
            Topic fed = broker.topic(topic, PARTITIONS);
            ScheduledExecutorService feeder = Executors.newSingleThreadScheduledExecutor();
            try {
                reading.from(broker.address(), () -> feed(fed, feeder, stop));
            } finally {
                feeder.shutdown();
                feeder.awaitTermination(1, TimeUnit.MINUTES);
            }
        } catch (BrokerException e) {
            throw new BadInput(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    protected void validateSupply() {
        if (generate < 0 || (generate == FOR_EVER && options.once())) {
            throw new BadInput("--generate needs a number of records here, such as --generate 10000.");
        }
        if (generate > 0 && !kafka.isEmpty()) {
            throw new BadInput("--generate cannot be used with --kafka: the generator takes no settings.");
        }
        if (bootstrap == null && options.checkpoint().matches("\\w{2,}:/.*")) {
            throw new BadInput("The kit's own broker needs a plain local path as --checkpoint. Or give --bootstrap.");
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    private void feed(Topic fed, ScheduledExecutorService feeder, StopSignal stop) {
        if (generate != FOR_EVER) {
            for (long left = generate; left > 0 && !stop.received(); left -= LARGEST_SEND) {
                send(fed, (int) Math.min(left, LARGEST_SEND));
            }
            return;
        }
        feeder.scheduleAtFixedRate(
                () -> {
                    try {
                        send(fed, Traffic.CHUNK);
                    } catch (BrokerException e) {
                        err().println("The generator failed to send: " + e.getMessage());
                    }
                },
                0,
                Traffic.CHUNK,
                TimeUnit.MILLISECONDS);
    }

    private void send(Topic fed, int records) {
        long sent = fed.endOffsets().stream().mapToLong(Long::longValue).sum();
        fed.send(new Traffic(options.lateness())
                .records(sent, records).stream().map(Delivery::message).toList());
    }
}

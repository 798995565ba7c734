package dev.statekit.workshop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.delta.LocalDelta;
import dev.statekit.kafka.Broker;
import dev.statekit.kafka.Topic;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.kafkapipeline.Accounts;
import dev.statekit.specs.kafkapipeline.Deliveries;
import dev.statekit.specs.kafkapipeline.Tables;
import dev.statekit.specs.orderedchains.ChainModel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A topic with the generator's traffic, and the batch model of what the pipeline's defaults must make of it. */
final class FedTopic implements AutoCloseable {
    static final Duration GAP = Duration.ofMinutes(30);
    static final Duration LATENESS = Duration.ofMinutes(10);

    private final Topic topic = Broker.shared().newTopic(4);
    private final Accounts accounts = new Accounts(LATENESS);

    /** Sends at least this many more records. */
    FedTopic send(int records) {
        for (int sent = 0; sent < records; sent += Traffic.CHUNK) {
            accounts.send(topic, new Traffic(LATENESS).records(accounts.records(), Traffic.CHUNK));
        }
        return this;
    }

    /** Sends an event that moves the watermark past all the others. */
    FedTopic end() {
        accounts.send(
                topic,
                List.of(Deliveries.plain(
                        new Event("end", "end", "end", accounts.watermark().plus(LATENESS.multipliedBy(3))))));
        return this;
    }

    int records() {
        return accounts.records();
    }

    /** The job's name and options, with its tables and checkpoint in the folder. */
    List<String> job(Path folder, String... more) {
        List<String> arguments = new ArrayList<>(List.of(
                "pipeline",
                "--bootstrap",
                Broker.shared().address(),
                "--topic",
                topic.name(),
                "--table",
                folder + "/table",
                "--checkpoint",
                folder + "/checkpoint"));
        arguments.addAll(List.of(more));
        return arguments;
    }

    List<String> kitRun(Path folder, String... more) {
        List<String> arguments = job(folder, more);
        arguments.add(0, "run");
        return arguments;
    }

    static Tables tables(Path folder) {
        return Tables.read(LocalDelta.newSession(), folder + "/table", folder + "/table-rejects");
    }

    Tables requireTheModelIn(Path folder) {
        Tables tables = tables(folder);
        requireChains(
                accounts.settle(tables),
                tables.events().stream().map(Tables.Entry::row).toList());
        return tables;
    }

    static void requireChains(List<Event> events, List<ChainedEvent> rows) {
        Map<String, ChainedEvent> model = new ChainModel(GAP).rows(events);
        Map<String, String> idOfChain = new HashMap<>();
        assertThat(rows.size()).isEqualTo(model.size()).isPositive();
        for (ChainedEvent row : rows) {
            ChainedEvent right = model.get(row.getId());
            assertThat(row.getPosition()).as("the position of %s", row).isEqualTo(right.getPosition());
            assertThat(row.getChainId())
                    .isEqualTo(idOfChain.computeIfAbsent(right.getChainId(), chain -> row.getChainId()));
        }
        assertThat(idOfChain.values()).doesNotHaveDuplicates();
    }

    @Override
    public void close() {
        topic.close();
    }
}

package dev.statekit.workshop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.kafkapipeline.Reasons;
import dev.statekit.specs.kafkapipeline.Tables;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.command.ChildJvm;
import dev.statekit.workshop.command.KitCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("soak")
class PipelineKillsTest {
    private static final int KILLS = Integer.getInteger("soak.kills", 30);
    private static final int EVENTS = Integer.getInteger("soak.events", 100_000);

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void killsAtRandomMomentsLoseAndRepeatNothing() throws Exception {
        Random random = new Random(Long.getLong("soak.seed", 1));
        // Some records are copies, broken or late, so it takes more of them to make the events.
        int chunksALife = EVENTS * 11 / 10 / KILLS / Traffic.CHUNK + 1;
        List<String> flags = ChildJvm.quickStart(KitRun.CHECKOUT);
        long firstBatchMillis = 0;
        int inABatch = 0;
        try (FedTopic topic = new FedTopic()) {
            for (int life = 0; life < KILLS; life++) {
                topic.send(Traffic.CHUNK);
                try (Child kit = Child.kit(folder, flags, topic.kitRun(folder, "--every", "0s"))) {
                    kit.await("Reading topic");
                    if (life == 0) {
                        // The machine's own pace sets the span, so that kills fall in every phase of a batch.
                        long start = System.nanoTime();
                        kit.await("Batch ");
                        firstBatchMillis = (System.nanoTime() - start) / 1_000_000;
                    }
                    long lifeMillis = (long) (firstBatchMillis * random.nextDouble(0.2, 1.7));
                    for (int chunk = 1; chunk < chunksALife; chunk++) {
                        topic.send(Traffic.CHUNK);
                        assertThat(kit.process.waitFor(lifeMillis / (chunksALife - 1), TimeUnit.MILLISECONDS))
                                .as(kit.output())
                                .isFalse();
                    }
                }
                inABatch += batchesIn("offsets") > batchesIn("commits") ? 1 : 0;
            }
            int committed = batchesIn("commits");
            try (Child kit = Child.kit(folder, flags, topic.end().kitRun(folder, "--once"))) {
                assertThat(kit.exitCode()).as(kit.output()).isEqualTo(KitCommand.DONE);
            }

            Tables tables = topic.requireTheModelIn(folder);
            long late = tables.rejects().stream()
                    .filter(reject -> Reasons.LATE.equals(reject.reason()))
                    .count();
            System.out.printf(
                    "%d kills, %d inside a batch, over %d batches. %d records: %d rows, %d rejects, %d late.%n",
                    KILLS,
                    inABatch,
                    committed,
                    topic.records(),
                    tables.events().size(),
                    tables.rejects().size() - late,
                    late);
            assertThat(tables.events().size()).isGreaterThanOrEqualTo(EVENTS);
            assertThat(late).isPositive();
            assertThat(inABatch).as("kills inside a batch").isGreaterThanOrEqualTo(KILLS / 2);
            assertThat(committed).as("batches between kills").isGreaterThanOrEqualTo(KILLS / 4);
        }
    }

    private int batchesIn(String log) {
        int batches = 0;
        while (Files.exists(folder.resolve("checkpoint/" + log + "/" + batches))) {
            batches++;
        }
        return batches;
    }
}

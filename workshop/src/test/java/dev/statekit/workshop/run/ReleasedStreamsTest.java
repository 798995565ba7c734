package dev.statekit.workshop.run;

import static dev.statekit.workshop.run.PipelineLossTest.event;
import static dev.statekit.workshop.run.PipelineLossTest.requireRefused;
import static dev.statekit.workshop.run.PipelineLossTest.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.kafka.Broker;
import dev.statekit.kafka.Message;
import dev.statekit.workshop.KitRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * A pipeline as ecf23d9 left it. It had read a/e1 at 12:00, b/e2 at 12:01, a/e3 at 12:02, the text "broken", a/e4 at
 * 12:15 and b/e5 at 12:20. The last two still wait in its state.
 */
@Timeout(300)
@ExtendWith(SmallData.class)
class ReleasedStreamsTest {
    @TempDir
    Path folder;

    static void unpack(String archive, Path folder) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(
                ReleasedStreamsTest.class.getResourceAsStream("/ecf23d9/streams/" + archive + ".zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                FileUtils.writeByteArrayToFile(folder.resolve(entry.getName()).toFile(), zip.readAllBytes());
            }
        }
    }

    @BeforeEach
    void unpack() throws IOException {
        unpack("pipeline", folder);
    }

    @Test
    void itGoesOnWithItsOwnRejectsAndLearnsItsTopic() throws Exception {
        requireRefused(
                run("--rejects", folder + "/elsewhere"),
                "nor in the rejects table",
                "partition 1, 1 among offsets 1 to 1");
        assertThat(folder.resolve("elsewhere")).doesNotExist();

        send(List.of(event("a", "e6", "12:16"), event("a", "old", "11:00"), event("c", "e7", "14:00")));
        KitRun run = run();

        assertThat(run.out()).as(run.err()).contains("Caught up: rows 6, rejects 1, late 1.");
        assertThat(rows(folder))
                .containsExactly(
                        "1 e1 e1/a 1", "2 e2 e2/b 1", "3 e3 e1/a 2", "4 e4 e1/a 3", "5 e6 e1/a 4", "6 e5 e2/b 2");
        assertThat(Files.readString(folder.resolve("checkpoint/statekit.properties")))
                .contains("inputId="
                        + Files.readString(folder.resolve("checkpoint/broker/kafka-log/events-0/partition.metadata"))
                                .split("topic_id: ", -1)[1]
                                .strip());
    }

    @Test
    void itRefusesATopicThatEndsBeforeItsOffsets() throws Exception {
        FileUtils.deleteDirectory(folder.resolve("checkpoint/broker").toFile());

        requireRefused(
                run("--generate", "100"), "is past the end of events", "offset 3 of partition 0, which ends at 0");
    }

    private void send(List<Message> records) {
        try (Broker broker = Broker.inProcess(folder.resolve("checkpoint/broker"))) {
            broker.topic("events", 2).send(records);
        }
    }

    private KitRun run(String... more) {
        return KitRun.kit(PipelineLossTest.once("events", folder, more));
    }
}

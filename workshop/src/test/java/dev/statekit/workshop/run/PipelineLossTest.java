package dev.statekit.workshop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.delta.LocalDelta;
import dev.statekit.kafka.Broker;
import dev.statekit.kafka.Message;
import dev.statekit.kafka.Topic;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.KitRun;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the pipeline does when its topic, its tables or its checkpoint are not as it left them. */
@Timeout(300)
@ExtendWith(SmallData.class)
class PipelineLossTest {
    private static final String HALTS = "Kafka halts the JVM there when it deletes files";
    private static final Message BROKEN = Message.of("a", "broken");

    private final String address = Broker.shared().address();
    private final Admin admin = Admin.create(Map.of("bootstrap.servers", address));
    private final Topic topic = Broker.shared().topic("loss-" + UUID.randomUUID(), 1);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        admin.close();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = HALTS)
    void aTopicThatIsMadeAgainIsRefusedWhileTheJobRunsAndAfter() {
        topic.send(BROKEN);
        StringWriter err = new StringWriter();
        StringWriter out = new StringWriter() {
            private boolean replaced;

            @Override
            public void flush() {
                if (!replaced && toString().contains("Batch 0")) {
                    replaced = true;
                    admin.deleteTopics(List.of(topic.name()))
                            .all()
                            .toCompletionStage()
                            .toCompletableFuture()
                            .join();
                    Broker.shared().topic(topic.name(), 1).send(BROKEN, BROKEN, BROKEN);
                }
            }
        };
        // Batches are so far apart that Spark is unlikely to look while the topic is missing.
        String[] arguments = once(topic.name(), folder, "--bootstrap", address, "--every", "3s");

        int exitCode = Kit.commandLine(KitRun.CHECKOUT)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(ArrayUtils.removeElement(arguments, "--once"));

        assertThat(exitCode).as("%s", err).isEqualTo(2);
        assertThat(err.toString()).containsAnyOf("deleted and made again", "has no topic");
        requireRefused(run("--accept-loss"), "read a topic with the ID", "deleted and made again");
        assertThat(FedTopic.tables(folder).rejects()).hasSize(1);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = HALTS)
    void deletedRecordsAreNamedAndTheirLossCanBeAcceptedEvenInAnOpenBatch() throws Exception {
        topic.send(event("a", "e1", "12:00"), event("b", "e2", "12:30"), event("a", "e3", "12:05"), BROKEN);
        assertThat(run("--max-batch", "2").out()).contains("Caught up: rows 2, rejects 1");
        // As after a kill when the second batch had stored e1 and e3.
        Files.delete(folder.resolve("checkpoint/commits/1"));
        topic.send(event("c", "gone", "12:31"), event("b", "e4", "12:32"), event("d", "end", "14:00"));
        admin.deleteRecords(Map.of(new TopicPartition(topic.name(), 0), RecordsToDelete.beforeOffset(5)))
                .all()
                .get();

        requireRefused(run(), "partition 0, offsets 2 to 4", "--accept-loss");
        KitRun accepted = run("--accept-loss");

        assertThat(accepted.out())
                .as(accepted.err())
                .contains("Caught up: rows 4, rejects 1, late 0, accepted losses 1");
        assertThat(rows(folder)).containsExactly("1 e1 e1/a 1", "2 e3 e1/a 2", "3 e2 e2/b 1", "4 e4 e2/b 2");
        try (Stream<Path> losses = Files.list(folder.resolve("table/_statekit/_lost"))) {
            assertThat(losses)
                    .singleElement()
                    .satisfies(file -> assertThat(file).content().contains("offsets 2 to 4"));
        }
    }

    @Test
    void tablesAndCheckpointMustBeAsTheJobLeftThem(@TempDir Path backup) throws Exception {
        topic.send(BROKEN, event("a", "e1", "12:00"), event("a", "e2", "13:00"));
        assertThat(run().exitCode()).isZero();
        FileUtils.copyDirectory(folder.toFile(), backup.toFile());
        topic.send(BROKEN, event("a", "e3", "14:00"));
        assertThat(run().out()).contains("Caught up: rows 2, rejects 2");

        requireRefused(run("--rejects", folder + "/elsewhere"), "is not the one that the checkpoint wrote to");
        requireRefused(runWith(backup, "table-rejects"), "rejects table", "is an older copy, at version 0 and not 1");
        requireRefused(runWith(backup, "table", "--accept-loss"), "is an older copy, at version 0 and not 1");
        requireRefused(runWith(backup, "checkpoint"), "is an older copy than its table");
        requireRefused(runWith(backup.resolve("nothing"), "checkpoint", "--append"), "has read this very input");

        DeltaTable.forPath(LocalDelta.newSession(), folder + "/table-rejects").restoreToVersion(0);
        requireRefused(run(), "had rows deleted, overwritten or restored in version 2");
        FileUtils.deleteDirectory(folder.resolve("table-rejects/_delta_log").toFile());
        requireRefused(run(), "was deleted or replaced");
        FileUtils.deleteDirectory(folder.resolve("table-rejects").toFile());
        requireRefused(run(), "rejects table", "was deleted", "--accept-loss");

        assertThat(run("--accept-loss").exitCode()).isZero();
        assertThat(run().out()).contains("Caught up: rows 2, rejects 0, late 0, accepted losses 1");
    }

    @Test
    void aCompactedTopicIsRefusedUntilItsLossIsAccepted() throws Exception {
        String name = topic.name() + "-compacted";
        admin.createTopics(
                        List.of(new NewTopic(name, 1, (short) 1).configs(Map.of("cleanup.policy", "compact,delete"))))
                .all()
                .get();
        Broker.shared().topic(name, 1).send(BROKEN);
        String[] job = once(name, folder, "--bootstrap", address);

        requireRefused(KitRun.kit(job), "is compact,delete", "Set cleanup.policy=delete");
        assertThat(folder).isEmptyDirectory();
        assertThat(KitRun.kit(ArrayUtils.add(job, "--accept-loss")).exitCode()).isZero();
        assertThat(KitRun.kit(job).out()).contains("Caught up: rows 0, rejects 1, late 0, accepted losses 1");
    }

    @ParameterizedTest
    @CsvSource({"table/rejects, is inside", "checkpoint/rejects, is inside", "., is inside", "x/../table/, is the same"
    })
    void foldersThatOverlapAreRefused(String rejects, String cause) {
        requireRefused(run("--rejects", folder + "/" + rejects), cause, "a folder of their own");
        assertThat(folder).isEmptyDirectory();
    }

    static Message event(String key, String id, String time) {
        return Message.of(
                key,
                "{\"key\":\"%s\",\"id\":\"%s\",\"type\":\"view\",\"at\":\"2024-03-04T%s:00Z\"}"
                        .formatted(key, id, time));
    }

    static String[] once(String topic, Path folder, String... more) {
        String[] job = {"run", "pipeline", "--once", "--topic", topic};
        return ArrayUtils.addAll(
                ArrayUtils.addAll(job, "--table", folder + "/table", "--checkpoint", folder + "/checkpoint"), more);
    }

    static void requireRefused(KitRun run, String... causes) {
        assertThat(run.err()).as(run.out()).contains(causes);
        assertThat(run.exitCode()).isEqualTo(2);
    }

    /** Each row's number, event, chain and position. */
    static List<String> rows(Path folder) {
        return LocalDelta.newSession()
                .read()
                .format("delta")
                .load(folder + "/table")
                .orderBy("tno")
                .selectExpr("concat_ws(' ', tno, id, chainId, position)")
                .as(Encoders.STRING())
                .collectAsList();
    }

    private KitRun run(String... more) {
        return KitRun.kit(once(topic.name(), folder, ArrayUtils.addAll(more, "--bootstrap", address)));
    }

    /** Runs with the backup's copy of one folder, or with none if it has none. */
    private KitRun runWith(Path backup, String name, String... more) throws IOException {
        Path aside = Files.move(folder.resolve(name), folder.resolve("aside"));
        if (Files.exists(backup)) {
            FileUtils.copyDirectory(
                    backup.resolve(name).toFile(), folder.resolve(name).toFile());
        }
        KitRun run = run(more);
        FileUtils.deleteDirectory(folder.resolve(name).toFile());
        Files.move(aside, folder.resolve(name));
        return run;
    }
}

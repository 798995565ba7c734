package dev.statekit.workshop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.kafkapipeline.Tables;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.command.ChildJvm;
import dev.statekit.workshop.command.KitCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(600)
class PipelineCommandTest {
    @TempDir
    Path folder;

    private static KitRun kit(List<String> arguments) {
        return KitRun.kit(arguments.toArray(String[]::new));
    }

    private static void requireRefused(List<String> arguments, String cause) {
        KitRun run = kit(arguments);
        assertThat(run.err()).contains(cause);
        assertThat(run.exitCode()).isEqualTo(KitCommand.BAD_INPUT);
    }

    @Test
    void theTableEqualsTheModelAndItsCheckpointServesNoOther() throws Exception {
        try (FedTopic topic = new FedTopic().send(3000).end();
                FedTopic other = new FedTopic()) {
            KitRun run = kit(topic.kitRun(folder, "--once"));
            assertThat(run.exitCode()).as(run.err()).isEqualTo(KitCommand.DONE);
            Tables tables = topic.requireTheModelIn(folder);
            assertThat(run.out())
                    .contains(String.format(
                            Locale.ROOT,
                            "Caught up: rows %,d, rejects %d, late 0.",
                            tables.events().size(),
                            tables.rejects().size()));

            requireRefused(topic.kitRun(folder, "--once", "--gap", "1h"), "The gap of the checkpoint");
            requireRefused(other.kitRun(folder, "--once"), "The input of the checkpoint");
            Files.move(
                    folder.resolve("table"),
                    Files.createDirectory(folder.resolve("b")).resolve("table"));
            requireRefused(topic.kitRun(folder, "--once"), "wrote to another table");
            requireRefused(topic.kitRun(folder.resolve("b"), "--once"), "would be stored a second time");
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java cannot send a signal there")
    void onItsOwnBrokerItShowsItsFiguresAndStopsCleanlyOnASignal() throws Exception {
        List<String> arguments = List.of(
                "run",
                "pipeline",
                "--topic",
                "t",
                "--table",
                folder + "/table",
                "--checkpoint",
                folder + "/checkpoint",
                "--generate");
        try (Child kit = Child.kit(folder, ChildJvm.quickStart(KitRun.CHECKOUT), arguments)) {
            kit.await(
                    "Batch \\d+: rows [1-9][\\d,]*, rejects [1-9][\\d,]*, late \\d+, watermark 2024\\S+, state [1-9][\\d,]* keys in");
            // SIGTERM, since a process that runs in the background inherits an ignored SIGINT.
            kit.process.toHandle().destroy();
            assertThat(kit.exitCode()).as(kit.output()).isEqualTo(KitCommand.DONE);
            assertThat(kit.output()).contains("Stopped: rows ").doesNotContain("Exception");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --topic a,b                          | not one topic's name
            --topic t --generate --once          | needs a number of records
            --topic t --max-batch 0              | at least 1
            --topic t --bootstrap nonsense       | not a Kafka address
            --topic t --generate 5 --kafka a=b   | cannot be used with --kafka
            """)
    void wrongOptionsAreRefusedBeforeAnythingIsWritten(String options, String cause) {
        List<String> arguments = new ArrayList<>(
                List.of("run", "pipeline", "--table", folder + "/table", "--checkpoint", folder + "/checkpoint"));
        arguments.addAll(List.of(options.split(" ")));
        requireRefused(arguments, cause);
        assertThat(folder).isEmptyDirectory();
    }
}

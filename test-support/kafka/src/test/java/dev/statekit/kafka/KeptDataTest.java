package dev.statekit.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class KeptDataTest {
    @TempDir
    Path folder;

    @Test
    @Timeout(120)
    void recordsSurviveAKillAndACleanStopAndTheFolderHasOneUser() throws Exception {
        Path data = folder.resolve("my data");
        Process first = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dstatekit.log=" + folder.resolve("log"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        FirstRun.class.getName(),
                        data.toString())
                .redirectErrorStream(true)
                .start();
        try {
            // The JVM itself reports JAVA_TOOL_OPTIONS, if that is set.
            assertThat(first.inputReader()
                            .lines()
                            .filter(line -> !line.startsWith("Picked up"))
                            .findFirst())
                    .as("the first line on the screen")
                    .hasValue("sent");
            assertThatThrownBy(() -> Broker.inProcess(data)).hasMessageContaining("Another broker is using");
        } finally {
            first.destroyForcibly().waitFor();
        }

        try (Broker second = Broker.inProcess(data)) {
            assertThatThrownBy(() -> Broker.inProcess(data)).hasMessageContaining("Another broker is using");
            second.topic("events", 1).send(Message.of("a", "second"));
        }
        try (Broker third = Broker.inProcess(data)) {
            assertThat(third.topic("events", 1).readAll())
                    .extracting(Stored::value)
                    .containsExactly("first", "second");
        }
    }

    @Test
    void aFolderThatKafkaCannotUseIsRefused() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> Broker.inProcess(file)).hasMessageContaining("is a file");
        assertThatThrownBy(() -> Broker.inProcess(folder.resolve("a,b"))).hasMessageContaining("has a comma");

        Path damaged = Files.createDirectory(folder.resolve("kafka-log")).resolve("meta.properties");
        Files.writeString(damaged, "version=1");
        assertThatThrownBy(() -> Broker.inProcess(folder))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("Kafka did not start");
        assertThat(damaged).hasContent("version=1");
    }

    static final class FirstRun {
        public static void main(String[] args) throws IOException {
            try (Broker broker = Broker.inProcess(Path.of(args[0]))) {
                broker.topic("events", 1).send(Message.of("a", "first"));
                System.out.println("sent");
                System.in.transferTo(System.out);
            }
        }
    }
}

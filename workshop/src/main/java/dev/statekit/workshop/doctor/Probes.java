package dev.statekit.workshop.doctor;

import dev.statekit.delta.LocalDelta;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.kafka.Broker;
import dev.statekit.kafka.Message;
import dev.statekit.kafka.Topic;
import dev.statekit.local.Settings;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.answer.CompileError;
import dev.statekit.workshop.answer.CompiledAnswer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/** What {@code kit doctor} tries. */
final class Probes {
    private static final String TEMPORARY = "Spark works in " + System.getProperty("java.io.tmpdir")
            + ". Make room there, and keep virus scanners out of it.";

    private Probes() {}

    static List<Probe> all(Workspace workspace) {
        return List.of(
                new Probe(
                        "JDK",
                        "every lesson",
                        "Install a JDK, version 17 to 25, and point JAVA_HOME at it.",
                        Probes::compile),
                new Probe(
                        "Course folder",
                        "progress, backups and pictures",
                        "Move the course to a folder that you can write to.",
                        () -> write(workspace)),
                new Probe("Checkpoint restart", "every lesson", TEMPORARY, () -> restart(Map.of())),
                new Probe("RocksDB state", "lesson 09", TEMPORARY, () -> restart(Settings.ROCKS_DB)),
                new Probe("Delta commit", "lessons 10 to 13", TEMPORARY, Probes::commit),
                new Probe(
                        "Kafka broker",
                        "lesson 13",
                        "Let Java listen on 127.0.0.1 in your firewall or VPN, or use another broker: see docs/kafka.md.",
                        Probes::broker));
    }

    private static String compile() throws CompileError, IOException {
        if (Runtime.version().feature() > 25) {
            throw new IllegalStateException("Spark 4.2 cannot start on Java 26 or newer");
        }
        String source = "record Probe(org.apache.spark.sql.Row row) {}";
        CompiledAnswer.of(new Sources(new TreeMap<>(Map.of("Probe.java", source))))
                .close();
        return "Java " + System.getProperty("java.version") + " in " + System.getProperty("java.home");
    }

    private static String write(Workspace workspace) throws IOException {
        Files.delete(Files.createTempFile(Files.createDirectories(workspace.store()), "doctor", null));
        return workspace.root().toString();
    }

    /** The second run drops the repeated line only if it found the first run's state. */
    private static String restart(Map<String, String> settings)
            throws IOException, TimeoutException, StreamingQueryException {
        SparkSession spark = LocalSpark.session().newSession();
        settings.forEach(spark.conf()::set);
        Path folder = LocalSpark.scratchFolder("doctor");
        Path in = Files.createDirectory(folder.resolve("in"));
        String out = folder.resolve("out").toString();
        for (String line : List.of("first", "second")) {
            Files.write(in.resolve(line + ".txt"), List.of("repeated", line));
            spark.readStream()
                    .text(in.toString())
                    .dropDuplicates()
                    .writeStream()
                    .format("text")
                    .option("checkpointLocation", folder.resolve("checkpoint").toString())
                    .trigger(Trigger.AvailableNow())
                    .start(out)
                    .awaitTermination();
        }
        require(spark.read().text(out), "first", "repeated", "second");
        return "Spark " + spark.version() + " kept its state";
    }

    private static String commit() {
        SparkSession spark = LocalDelta.newSession();
        String table = LocalSpark.scratchFolder("doctor").toString();
        spark.createDataset(List.of("row"), Encoders.STRING())
                .write()
                .format("delta")
                .save(table);
        require(spark.read().format("delta").load(table), "row");
        return "a table was written and read";
    }

    private static String broker() {
        try (Topic topic = Broker.shared().newTopic(1)) {
            topic.send(Message.of("key", "record"));
            require(
                    LocalSpark.session()
                            .read()
                            .format("kafka")
                            .options(topic.sparkOptions())
                            .load()
                            .selectExpr("cast(value as string)"),
                    "record");
        }
        return "Spark read a record from " + Broker.shared().address();
    }

    private static void require(Dataset<Row> rows, String... sorted) {
        List<String> actual = rows.collectAsList().stream()
                .map(row -> row.getString(0))
                .sorted()
                .toList();
        if (!actual.equals(List.of(sorted))) {
            throw new IllegalStateException("Expected " + List.of(sorted) + " but read " + actual);
        }
    }
}

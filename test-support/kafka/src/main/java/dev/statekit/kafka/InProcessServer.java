package dev.statekit.kafka;

import dev.statekit.local.LogFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** One KRaft node, broker and controller both, in this JVM. */
final class InProcessServer {
    /** By this a client knows such a broker, even one that it was given as an address. */
    static final String RACK = "statekit-in-process";

    private static final String HOST = "127.0.0.1";
    private static final int NODE = 1;
    private static final int ATTEMPTS = 3;

    private InProcessServer() {}

    /** Takes over the folder: it is closed when the server stops or fails to start. */
    static Server start(DataFolder data) {
        try {
            format(data);
            for (int attempt = 1; ; attempt++) {
                try {
                    return listenInRootLocale(data);
                } catch (RuntimeException e) {
                    // The controller's port must be named before it is bound, and someone may take it in between.
                    if (attempt == ATTEMPTS || !(BrokerException.innermost(e) instanceof BindException)) {
                        throw e;
                    }
                }
            }
        } catch (Exception e) {
            data.close();
            throw new BrokerException(
                    "Kafka did not start on " + data.log() + " (its log is in " + LogFile.file() + ")", e);
        }
    }

    private static void format(DataFolder data) throws Exception {
        if (!Files.exists(data.log().resolve("meta.properties"))) {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                    .setNodeId(NODE)
                    .setClusterId(Uuid.randomUuid().toString())
                    .setControllerListenerName("CONTROLLER")
                    .addDirectory(data.log().toString())
                    .setMetadataLogDirectory(data.log().toString())
                    .run();
        }
    }

    private static Server listen(DataFolder data) throws IOException {
        String broker;
        String controller;
        try (ServerSocket first = freePort();
                ServerSocket second = freePort()) {
            broker = HOST + ":" + first.getLocalPort();
            controller = HOST + ":" + second.getLocalPort();
        }
        KafkaRaftServer node =
                new KafkaRaftServer(new KafkaConfig(settings(data, broker, controller), false), Time.SYSTEM);
        try {
            node.startup();
        } catch (RuntimeException e) {
            node.shutdown();
            throw e;
        }
        return new Server(broker, () -> {
            try (data) {
                node.shutdown();
                node.awaitShutdown();
            }
        });
    }

    /** As it starts, Kafka capitalises "classic" with the default locale and, in Turkish, finds no such protocol. */
    private static synchronized Server listenInRootLocale(DataFolder data) throws IOException {
        Locale general = Locale.getDefault();
        Locale display = Locale.getDefault(Locale.Category.DISPLAY);
        Locale format = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.ROOT);
        try {
            return listen(data);
        } finally {
            Locale.setDefault(general);
            Locale.setDefault(Locale.Category.DISPLAY, display);
            Locale.setDefault(Locale.Category.FORMAT, format);
        }
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getAllByName(HOST)[0]);
    }

    private static Map<String, String> settings(DataFolder data, String broker, String controller) {
        Map<String, String> settings = new HashMap<>();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", Integer.toString(NODE));
        settings.put("broker.rack", RACK);
        settings.put("log.dirs", data.log().toString());
        settings.put("listeners", "PLAINTEXT://" + broker + ",CONTROLLER://" + controller);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", NODE + "@" + controller);

        // One node holds one copy of everything.
        settings.put("offsets.topic.replication.factor", "1");
        settings.put("offsets.topic.num.partitions", "1");
        settings.put("transaction.state.log.replication.factor", "1");
        settings.put("transaction.state.log.min.isr", "1");
        settings.put("transaction.state.log.num.partitions", "1");

        // A misspelt topic is an error, and nothing expires while a reader is away.
        settings.put("auto.create.topics.enable", "false");
        settings.put("log.retention.ms", "-1");

        // It has no peers to wait for.
        settings.put("controller.quorum.append.linger.ms", "0");
        settings.put("group.initial.rebalance.delay.ms", "0");
        settings.put("broker.heartbeat.interval.ms", "100");

        // It shares a small heap and few cores with Spark.
        settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(2 * 1024 * 1024));
        settings.put("num.network.threads", "1");
        settings.put("num.io.threads", "2");
        settings.put("background.threads", "2");
        settings.put("group.coordinator.threads", "1");
        settings.put("metric.reporters", "");

        if (data.isKept()) {
            // With no replica, only the disk keeps an acknowledged record through a power cut.
            settings.put("log.flush.interval.messages", "1");
            // After a kill, a restart waits until the session of the run before it has expired.
            settings.put("broker.session.timeout.ms", "2000");
        } else {
            settings.put("controlled.shutdown.enable", "false");
            // Closed topics stay, and each partition's two index files would take 20 MB where files are not sparse.
            settings.put("log.index.size.max.bytes", Integer.toString(64 * 1024));
        }
        return settings;
    }
}

package dev.statekit.kafka;

import dev.statekit.local.LogFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/**
 * A real Kafka broker. It needs no extension or hook, so it serves JUnit, jqwik and a main method alike. It is safe
 * for several threads, and its failures are {@link BrokerException}s.
 *
 * <pre>{@code
 * try (Topic topic = Broker.shared().newTopic(3)) {
 *     topic.send(Message.of("order-1", "placed"));
 *     Dataset<Row> records = spark.readStream().format("kafka").options(topic.sparkOptions()).load();
 * }
 * }</pre>
 */
public final class Broker implements AutoCloseable {
    /** The system property that chooses the shared broker: {@code in-process}, {@code container} or an address. */
    public static final String PROPERTY = "statekit.kafka";

    private static final Pattern HOST_AND_PORT = Pattern.compile("[^\\s,]+:\\d{1,5}");
    private static final Duration FIRST_ANSWER = Duration.ofSeconds(10);
    /** A test may date its records as it likes, and none is refused or expires for that. */
    private static final Map<String, String> ANY_TIMESTAMP = Map.of(
            TopicConfig.RETENTION_MS_CONFIG,
            "-1",
            TopicConfig.MESSAGE_TIMESTAMP_AFTER_MAX_MS_CONFIG,
            Long.toString(Long.MAX_VALUE));

    private static @Nullable Broker shared;

    private final Server server;
    private final Clients clients;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Broker(Supplier<Server> start) {
        LogFile.sendToFile();
        server = start.get();
        clients = new Clients(server.address());
    }

    /**
     * The one broker of this JVM, chosen by {@link #PROPERTY}. It starts on first use and stops at {@code System.exit},
     * which test runners call. A main method that just returns must close it: Kafka's threads keep a JVM alive.
     */
    public static synchronized Broker shared() {
        if (shared == null || shared.closed.get()) {
            shared = chosenBy(System.getProperty(PROPERTY, ""));
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close, "statekit-kafka-stop"));
        }
        return shared;
    }

    static Broker chosenBy(String choice) {
        return switch (choice) {
            case "", "in-process" -> inProcess();
            case "container" -> container();
            default -> {
                if (!isAddress(choice)) {
                    throw new BrokerException("-D" + PROPERTY + "=" + choice
                            + " is not in-process, container or an address such as localhost:9092.");
                }
                yield at(choice);
            }
        };
    }

    /** Starts a broker in this JVM on free loopback ports. Closing it deletes its data. */
    public static Broker inProcess() {
        return new Broker(() -> InProcessServer.start(DataFolder.temporary()));
    }

    /** The same, with its data kept in a folder, where a later start finds its topics. The address will differ. */
    public static Broker inProcess(Path folder) {
        return new Broker(() -> InProcessServer.start(DataFolder.kept(folder)));
    }

    /** Starts a broker in Docker, through Testcontainers. */
    public static Broker container() {
        return new Broker(() -> {
            try {
                return ContainerServer.start();
            } catch (NoClassDefFoundError e) {
                throw new BrokerException(
                        "A Kafka container needs org.testcontainers:testcontainers-kafka on the class path", e);
            }
        });
    }

    /** Connects to a running broker, given as {@code HOST:PORT} or several with commas. Closing leaves it running. */
    public static Broker at(String address) {
        return at(address, FIRST_ANSWER);
    }

    static Broker at(String address, Duration patience) {
        if (!isAddress(address)) {
            throw new BrokerException("\"" + address + "\" is not a Kafka address such as localhost:9092.");
        }
        Broker broker = new Broker(() -> new Server(address, () -> {}));
        try {
            broker.clients.requireAnswer(patience);
            return broker;
        } catch (BrokerException e) {
            broker.close();
            throw e;
        }
    }

    private static boolean isAddress(String text) {
        return Stream.of(text.split(",", -1)).map(String::strip).allMatch(HOST_AND_PORT.asMatchPredicate());
    }

    /** The value of {@code bootstrap.servers} for any client. */
    public String address() {
        return server.address();
    }

    /**
     * Creates an empty topic with a name of its own, for one test. Closing it, or this broker, deletes it, except on an
     * in-process broker: there a deletion would halt the JVM on Windows.
     */
    public Topic newTopic(int partitions) {
        String name = "statekit-" + UUID.randomUUID();
        Topic topic = new Topic(clients, name, clients.ensureTopic(name, partitions, ANY_TIMESTAMP));
        clients.deleteAtClose(name);
        return topic;
    }

    /** The topic of this name, which is created with that many partitions if it is missing. It is never deleted. */
    public Topic topic(String name, int partitions) {
        return new Topic(clients, name, clients.ensureTopic(name, partitions, Map.of()));
    }

    @Override
    public synchronized void close() {
        if (closed.compareAndSet(false, true)) {
            try {
                clients.close();
            } finally {
                server.stop().run();
            }
        }
    }
}

package dev.statekit.kafka;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** The Kafka clients that a broker's topics share. Each is made on first use. */
final class Clients implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final String address;
    private final Set<String> scratchTopics = ConcurrentHashMap.newKeySet();
    private @Nullable Admin admin;
    private @Nullable Producer<String, String> producer;
    private boolean closed;

    Clients(String address) {
        this.address = address;
    }

    String address() {
        return address;
    }

    void requireAnswer(Duration patience) {
        call(
                "answer. Is a broker running there, with no login or TLS? The client said",
                () -> admin().describeCluster(new DescribeClusterOptions().timeoutMs((int) patience.toMillis()))
                        .clusterId()
                        .get());
    }

    /** Returns the topic's number of partitions, once each of them has a leader. */
    int ensureTopic(String name, int partitions, Map<String, String> settings) {
        if (partitions < 1) {
            throw new IllegalArgumentException("A topic needs at least 1 partition, not " + partitions);
        }
        return call("create the topic \"" + name + "\"", () -> {
            boolean existed = false;
            try {
                NewTopic topic = new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(settings);
                admin().createTopics(List.of(topic)).all().get();
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw e;
                }
                existed = true;
            }
            int found = onceKnown(() -> partitionsOf(name));
            int count = existed ? found : partitions;
            return onceKnown(() -> endOffsets(name, count)).size();
        });
    }

    List<Long> endOffsets(String topic, int partitions) throws ExecutionException, InterruptedException {
        List<TopicPartition> all = partitions(topic, partitions);
        var ends = admin().listOffsets(all.stream().collect(toMap(each -> each, each -> OffsetSpec.latest())))
                .all()
                .get();
        return all.stream()
                .map(each -> Objects.requireNonNull(ends.get(each)).offset())
                .toList();
    }

    static List<TopicPartition> partitions(String topic, int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> new TopicPartition(topic, number))
                .toList();
    }

    void deleteAtClose(String topic) {
        scratchTopics.add(topic);
    }

    void deleteIfScratch(String topic) {
        if (scratchTopics.remove(topic)) {
            delete(Set.of(topic));
        }
    }

    synchronized Producer<String, String> producer() {
        requireOpen();
        if (producer == null) {
            Map<String, Object> settings = settings();
            settings.put("linger.ms", 1);
            settings.put("batch.size", 256 * 1024);
            settings.put("max.block.ms", millis());
            settings.put("delivery.timeout.ms", 2 * millis());
            producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
        }
        return producer;
    }

    Consumer<String, String> newConsumer() {
        Map<String, Object> settings = settings();
        settings.put("allow.auto.create.topics", false);
        settings.put("auto.offset.reset", "earliest");
        // Closing waits for the fetch in flight.
        settings.put("fetch.max.wait.ms", 10);
        return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    }

    /** Runs a request. A failure reads "Kafka at ADDRESS did not" and then {@code what}. */
    <T> T call(String what, Callable<T> request) {
        try {
            return request.call();
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new BrokerException("Kafka at " + address + " did not " + what, e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (!scratchTopics.isEmpty()) {
                delete(Set.copyOf(scratchTopics));
            }
        } finally {
            closed = true;
            scratchTopics.clear();
            if (producer != null) {
                producer.close(Duration.ZERO);
            }
            if (admin != null) {
                admin.close(Duration.ZERO);
            }
        }
    }

    private void delete(Set<String> topics) {
        call("delete " + topics, () -> {
            // Kafka renames a deleted topic's open files. Windows refuses that, and Kafka then halts the JVM.
            boolean inProcess = admin().describeCluster().nodes().get().stream()
                    .anyMatch(node -> InProcessServer.RACK.equals(node.rack()));
            return inProcess ? topics : admin().deleteTopics(topics).all().get();
        });
    }

    private int partitionsOf(String topic) throws ExecutionException, InterruptedException {
        var topics = admin().describeTopics(List.of(topic)).allTopicNames().get();
        return Objects.requireNonNull(topics.get(topic)).partitions().size();
    }

    /** The controller confirms a new topic a moment before the brokers have heard of it. */
    private static <T> T onceKnown(Callable<T> request) throws Exception {
        long start = System.nanoTime();
        while (true) {
            try {
                return request.call();
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof UnknownTopicOrPartitionException)
                        || System.nanoTime() - start > TIMEOUT.toNanos()) {
                    throw e;
                }
                Thread.sleep(2);
            }
        }
    }

    private synchronized Admin admin() {
        requireOpen();
        if (admin == null) {
            admin = Admin.create(settings());
        }
        return admin;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("This Broker is closed.");
        }
    }

    private Map<String, Object> settings() {
        return new HashMap<>(Map.of(
                "bootstrap.servers",
                address,
                "default.api.timeout.ms",
                millis(),
                "retry.backoff.ms",
                10,
                "enable.metrics.push",
                false,
                "metric.reporters",
                ""));
    }

    private static int millis() {
        return (int) TIMEOUT.toMillis();
    }
}

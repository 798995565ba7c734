package dev.statekit.kafka;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * A topic that is ready for records. Every call returns when the broker has done the work, so a test never sleeps.
 *
 * <pre>{@code
 * try (Topic topic = Broker.shared().newTopic(2)) {
 *     List<Stored> sent = topic.send(Message.of("a", "1").toPartition(1), Message.tombstone("a").toPartition(1));
 *     assertThat(topic.endOffsets()).containsExactly(0L, 2L);
 *     assertThat(topic.readAll()).isEqualTo(sent);
 * }
 * }</pre>
 */
public final class Topic implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(50);

    private final Clients clients;
    private final String name;
    private final int partitions;
    private volatile boolean closed;

    Topic(Clients clients, String name, int partitions) {
        this.clients = clients;
        this.name = name;
        this.partitions = partitions;
    }

    public String name() {
        return name;
    }

    public int partitions() {
        return partitions;
    }

    /** The options with which Spark's Kafka source reads this topic from its start. */
    public Map<String, String> sparkOptions() {
        return Map.of("kafka.bootstrap.servers", clients.address(), "subscribe", name, "startingOffsets", "earliest");
    }

    public List<Stored> send(Message... messages) {
        return send(List.of(messages));
    }

    /** Sends the messages in order, and returns where each one is stored, in the same order. */
    public List<Stored> send(List<Message> messages) {
        requireOpen();
        List<ProducerRecord<String, String>> records =
                messages.stream().map(this::record).toList();
        return clients.call("store records in \"" + name + "\"", () -> {
            Producer<String, String> producer = clients.producer();
            List<Future<RecordMetadata>> receipts = new ArrayList<>(records.size());
            for (ProducerRecord<String, String> record : records) {
                Future<RecordMetadata> receipt = producer.send(record);
                if (receipt.isDone()) {
                    receipt.get(); // With the broker gone, each further record would wait out its own timeout.
                }
                receipts.add(receipt);
            }
            List<Stored> stored = new ArrayList<>(records.size());
            for (ProducerRecord<String, String> record : records) {
                RecordMetadata place = receipts.get(stored.size()).get();
                stored.add(new Stored(
                        place.partition(),
                        place.offset(),
                        record.key(),
                        record.value(),
                        Instant.ofEpochMilli(place.timestamp())));
            }
            return List.copyOf(stored);
        });
    }

    /** For each partition, the offset that its next record will get. */
    public List<Long> endOffsets() {
        requireOpen();
        return clients.call("give the offsets of \"" + name + "\"", () -> clients.endOffsets(name, partitions));
    }

    /** Every record that the topic holds now, by partition and then offset. */
    public List<Stored> readAll() {
        List<Long> ends = endOffsets();
        return clients.call("give the records of \"" + name + "\"", () -> {
            try (Consumer<String, String> consumer = clients.newConsumer()) {
                return readTo(ends, consumer);
            }
        });
    }

    /** Deletes the topic if {@link Broker#newTopic} made it, unless the broker is an in-process one. */
    @Override
    public void close() {
        closed = true;
        clients.deleteIfScratch(name);
    }

    private List<Stored> readTo(List<Long> ends, Consumer<String, String> consumer) throws TimeoutException {
        List<TopicPartition> all = Clients.partitions(name, partitions);
        consumer.assign(all);
        List<Stored> stored = new ArrayList<>();
        long lastHeard = System.nanoTime();
        while (all.stream().anyMatch(each -> consumer.position(each) < ends.get(each.partition()))) {
            for (ConsumerRecord<String, String> record : consumer.poll(POLL)) {
                lastHeard = System.nanoTime();
                if (record.offset() < ends.get(record.partition())) {
                    stored.add(new Stored(
                            record.partition(),
                            record.offset(),
                            record.key(),
                            record.value(),
                            Instant.ofEpochMilli(record.timestamp())));
                }
            }
            if (System.nanoTime() - lastHeard > Clients.TIMEOUT.toNanos()) {
                throw new TimeoutException("No record came for " + Clients.TIMEOUT.toSeconds() + " s.");
            }
        }
        stored.sort(Comparator.comparingInt(Stored::partition).thenComparingLong(Stored::offset));
        return List.copyOf(stored);
    }

    private ProducerRecord<String, String> record(Message message) {
        Integer partition = message.partition();
        // The producer would wait for the partition to appear.
        if (partition != null && (partition < 0 || partition >= partitions)) {
            throw new IllegalArgumentException(
                    "The topic has partitions 0 to " + (partitions - 1) + ", and no partition " + partition);
        }
        Instant time = message.time();
        return new ProducerRecord<>(
                name, partition, time == null ? null : time.toEpochMilli(), message.key(), message.value());
    }

    /** A broker that creates topics on demand would bring a deleted one back. */
    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The topic " + name + " is closed.");
        }
    }
}

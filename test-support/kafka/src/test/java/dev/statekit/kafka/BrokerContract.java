package dev.statekit.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every kind of broker promises. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrokerContract {
    private Broker broker;

    abstract Broker open();

    boolean isInProcess() {
        return true;
    }

    /** Not before all: a class that is skipped there shows no reason in Maven's reports. */
    @BeforeEach
    void openOnce() {
        if (broker == null) {
            broker = open();
        }
    }

    @AfterAll
    void close() {
        if (broker != null) {
            broker.close();
        }
    }

    @Test
    void recordsAndTombstonesLandWhereTheyAreSent() {
        try (Topic topic = broker.newTopic(3)) {
            assertThat(topic.readAll()).isEmpty();
            List<Stored> sent = topic.send(
                    Message.of("é", "one").toPartition(2),
                    Message.of(null, "").toPartition(0),
                    Message.tombstone("é").toPartition(2));
            assertThat(sent)
                    .extracting(Stored::partition, Stored::offset, Stored::key, Stored::value)
                    .containsExactly(tuple(2, 0L, "é", "one"), tuple(0, 0L, null, ""), tuple(2, 1L, "é", null));
            assertThat(topic.endOffsets()).containsExactly(1L, 0L, 2L);
            assertThat(topic.readAll()).containsExactly(sent.get(1), sent.get(0), sent.get(2));
        }
    }

    @Test
    void aRecordKeepsAnyTimestamp() {
        Instant past = Instant.parse("2001-01-01T00:00:00Z");
        Instant future = Instant.parse("2999-01-01T00:00:00Z");
        try (Topic topic = broker.newTopic(1)) {
            topic.send(Message.of("a", "1").at(past), Message.of("a", "2").at(future));
            assertThat(topic.readAll()).extracting(Stored::time).containsExactly(past, future);
        }
    }

    @Test
    void aNamedTopicOutlivesItsUsersAndKeepsItsPartitions() {
        String name = "named-" + UUID.randomUUID();
        List<Stored> sent;
        try (Broker guest = Broker.at(broker.address());
                Topic topic = guest.topic(name, 2)) {
            sent = topic.send(Message.of("a", "1"));
        }
        Topic again = broker.topic(name, 5);
        assertThat(again.partitions()).isEqualTo(2);
        assertThat(again.readAll()).isEqualTo(sent);
    }

    @Test
    void aTestTopicGoesWhenItOrItsBrokerIsClosedButNeverFromAnInProcessBroker() {
        Topic closed = broker.newTopic(1);
        closed.close();
        Topic forgotten;
        try (Broker guest = Broker.at(broker.address())) {
            forgotten = guest.newTopic(1);
        }
        int partitions = isInProcess() ? 1 : 2;
        assertThat(broker.topic(closed.name(), 2).partitions()).isEqualTo(partitions);
        assertThat(broker.topic(forgotten.name(), 2).partitions()).isEqualTo(partitions);
        assertThatThrownBy(() -> closed.send(Message.of("a", "1"))).hasMessageContaining("is closed");
    }

    @Test
    void aBadRequestNamesItsCause() {
        try (Topic topic = broker.newTopic(2)) {
            assertThatThrownBy(() -> topic.send(
                            Message.of("a", "1"), Message.of("a", "2").toPartition(2)))
                    .hasMessageContaining("no partition 2");
            assertThatThrownBy(() -> topic.send(Message.of("a", "x".repeat(2_000_000))))
                    .isInstanceOf(BrokerException.class)
                    .hasMessageContaining("RecordTooLarge");
            assertThat(topic.endOffsets()).containsExactly(0L, 0L);
        }
        assertThatThrownBy(() -> broker.topic("no spaces", 1))
                .isInstanceOf(BrokerException.class)
                .hasMessageContainingAll("no spaces", "InvalidTopic");
    }
}

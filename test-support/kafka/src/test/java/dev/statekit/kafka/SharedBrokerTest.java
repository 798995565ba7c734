package dev.statekit.kafka;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SharedBrokerTest {
    @Property(tries = 20, seed = "1")
    void eachTryGetsAnEmptyTopicInWhichAKeyStaysInOnePartition(
            @ForAll List<@IntRange(max = 5) Integer> keys, @ForAll @IntRange(min = 1, max = 3) int partitions) {
        try (Topic topic = Broker.shared().newTopic(partitions)) {
            List<Stored> sent = topic.send(IntStream.range(0, keys.size())
                    .mapToObj(i -> Message.of("k" + keys.get(i), "v" + i))
                    .toList());
            assertThat(topic.readAll()).hasSameSizeAs(keys).containsExactlyInAnyOrderElementsOf(sent);
            assertThat(sent.stream().collect(groupingBy(Stored::key, mapping(Stored::partition, toSet()))))
                    .allSatisfy((key, used) -> assertThat(used).hasSize(1));
        }
    }
}

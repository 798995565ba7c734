package dev.statekit.jobs.pipeline;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.jobs.stream.Terms;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Holds the topic against the checkpoint. Spark knows a topic only by its name and its offsets. */
final class TopicGuard implements AutoCloseable {
    private static final String SHORTENED = "shortenedBatch";
    private static final String COMPACTED = "compactionAccepted";
    private static final String NEW_TOPIC = " If the topic is new for good, give a new checkpoint and --append. The"
            + " events that still wait in the old checkpoint are then never stored.";
    private static final String GONE = "Kafka cannot bring them back; a longer retention prevents this.";

    private final String topic;
    private final String kafka;
    private final Terms terms;
    private final Admin admin;

    TopicGuard(Map<String, String> settings, String topic, Terms terms) {
        this.topic = topic;
        this.terms = terms;
        kafka = "Kafka at " + settings.get("bootstrap.servers");
        try {
            admin = Admin.create(new HashMap<String, Object>(settings));
        } catch (KafkaException e) {
            throw new BadInput("Cannot connect to " + kafka + ": " + ExceptionUtils.getRootCauseMessage(e), e);
        }
    }

    /** Refuses another topic, and one that has lost unread records unless the user accepts that. */
    void admit(Upgrade upgrade) throws IOException {
        TopicDescription found = requireSame();
        Offsets done = newest("commits");
        Offsets planned = newest("offsets");
        requireWithin(found, planned);
        requireUncompacted();
        if (terms.inputId().isEmpty()) {
            upgrade.check(done, offsets(found, OffsetSpec.earliest()));
            terms.learnInputId(found.topicId().toString());
        }
        Map<Integer, Long> floors = offsets(found, OffsetSpec.earliest());
        Optional<String> loss = loss(done, floors);
        if (loss.isPresent()) {
            terms.lose(loss.get(), GONE);
            if (planned.batch() > done.batch()) {
                terms.note(SHORTENED, Long.toString(planned.batch()));
            }
            terms.audit();
            // Spark's own failOnDataLoss=false would also pass over every later loss, and record none.
            planned.raiseTo(floors);
            done.raiseTo(floors);
        }
    }

    /** Whether this batch was open when records were lost, so that its replay may have fewer. */
    boolean wasShortened(long batch) {
        return terms.noted(SHORTENED).equals(Optional.of(Long.toString(batch)));
    }

    /** After a failed query: throws if the topic is the cause. */
    void explain() throws IOException {
        TopicDescription found = requireSame();
        requireWithin(found, newest("offsets"));
        Optional<String> loss = loss(newest("commits"), offsets(found, OffsetSpec.earliest()));
        if (loss.isPresent()) {
            throw terms.refusal(loss.get(), GONE);
        }
    }

    TopicDescription requireSame() {
        TopicDescription found = Objects.requireNonNull(
                await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
        String id = found.topicId().toString();
        if (!terms.inputId().orElse(id).equals(id)) {
            throw new BadInput("The checkpoint " + terms.checkpoint() + " read a topic with the ID "
                    + terms.inputId().orElseThrow() + ", and " + topic + " on " + kafka + " has the ID " + id
                    + ". It was deleted and made again, or this is another cluster." + NEW_TOPIC);
        }
        return found;
    }

    /** Compaction leaves gaps in the offsets, as transactions do, so no reader can tell what it has missed. */
    private void requireUncompacted() throws IOException {
        if (terms.noted(COMPACTED).isPresent()) {
            return;
        }
        ConfigResource settings = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        String policy = await(admin.describeConfigs(List.of(settings))
                .all()
                .toCompletionStage()
                .handle((all, failure) -> failure == null
                        ? Objects.requireNonNull(all.get(settings))
                                .get(TopicConfig.CLEANUP_POLICY_CONFIG)
                                .value()
                        : "unknown (" + ExceptionUtils.getRootCauseMessage(failure) + ")")
                .toCompletableFuture());
        if (!policy.equals(TopicConfig.CLEANUP_POLICY_DELETE) && !policy.isEmpty()) {
            terms.lose(
                    "The cleanup.policy of topic " + topic + " is " + policy + ". Compaction deletes all but a key's"
                            + " newest record, and the job cannot tell which records it has missed.",
                    "Set cleanup.policy=delete, and let the job describe the topic's settings.");
            terms.note(COMPACTED, policy);
        }
    }

    private void requireWithin(TopicDescription found, Offsets planned) throws IOException {
        Map<Integer, Long> ends = offsets(found, OffsetSpec.latest());
        planned.read().forEach((partition, offset) -> {
            if (offset > ends.getOrDefault(partition, -1L)) {
                throw new BadInput("The checkpoint " + terms.checkpoint() + " is past the end of " + topic + " on "
                        + kafka + ": it is at offset " + offset + " of partition " + partition + ", which "
                        + (ends.containsKey(partition) ? "ends at " + ends.get(partition) : "does not exist")
                        + ". The topic was made again or cut short, or this is another cluster." + NEW_TOPIC);
            }
        });
    }

    private Optional<String> loss(Offsets done, Map<Integer, Long> floors) throws IOException {
        Map<Integer, Long> next = done.read();
        // A checkpoint with no offsets starts wherever the topic does. A partition that is new to it starts at 0.
        String ranges = floors.entrySet().stream()
                .filter(floor -> !next.isEmpty() && floor.getValue() > next.getOrDefault(floor.getKey(), 0L))
                .map(floor -> "\n  partition " + floor.getKey() + ", offsets " + next.getOrDefault(floor.getKey(), 0L)
                        + " to " + (floor.getValue() - 1))
                .collect(joining());
        return ranges.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Records of topic " + topic + " were deleted before the job had finished with them:" + ranges);
    }

    private Offsets newest(String log) throws IOException {
        return Offsets.newestIn(log, terms.checkpoint(), topic);
    }

    private Map<Integer, Long> offsets(TopicDescription found, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> asked = found.partitions().stream()
                .collect(toMap(each -> new TopicPartition(topic, each.partition()), each -> which));
        Map<Integer, Long> offsets = new TreeMap<>();
        await(admin.listOffsets(asked).all()).forEach((each, at) -> offsets.put(each.partition(), at.offset()));
        return offsets;
    }

    private <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw new BadInput(
                    e.getCause() instanceof UnknownTopicOrPartitionException
                            ? kafka + " has no topic " + topic + "."
                            : kafka + " did not describe the topic " + topic + ": " + e.getCause(),
                    e);
        } catch (InterruptedException e) {
            // Spark stops a query so, and knows the stop by this exception.
            throw ExceptionUtils.asRuntimeException(e);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}

package dev.statekit.specs.kafkapipeline;

import dev.statekit.delta.CrashPoint;
import dev.statekit.delta.Race;
import dev.statekit.delta.Step;
import dev.statekit.delta.Writer;
import dev.statekit.harness.internals.code.StaticFields;
import dev.statekit.kafka.Broker;
import dev.statekit.kafka.Topic;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.check.FreshAnswer;
import dev.statekit.specs.kafkapipeline.Tables.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.jspecify.annotations.Nullable;

/** An answer on a real topic and real tables. Each run is as a new process: it catches up with the topic and ends. */
final class Trial implements AutoCloseable {
    private static final String TABLE = "the table";
    private static final String REJECTS = "the rejects";
    private static final String CHECKPOINT = "the checkpoint";

    private final FreshAnswer<KafkaPipelineLesson> answer;
    private final Rounds rounds;
    private final int partitions;
    private final Accounts accounts;
    private final Runnable resetStaticFields;
    private final Race race = new Race();
    private final StandIns steps = new StandIns();
    private final Map<String, String> kafka = new HashMap<>();
    private final List<String> story = new ArrayList<>();
    private Topic topic;
    private boolean busy;

    /** The topic and the query's state both have this many partitions. */
    Trial(FreshAnswer<KafkaPipelineLesson> answer, Rounds rounds, int partitions) {
        this.answer = answer;
        this.rounds = rounds;
        this.partitions = partitions;
        accounts = new Accounts(rounds.lateness);
        resetStaticFields = new StaticFields(answer.get().getClass()).remember();
        topic = Broker.shared().newTopic(partitions);
        kafka.put("kafka.bootstrap.servers", Broker.shared().address());
        // A consumer at the end of a partition otherwise holds up its next request for half a second.
        kafka.put("kafka.fetch.max.wait.ms", "5");
    }

    void send(List<Delivery> records) {
        accounts.send(topic, records);
        story.add(records.size() + " records are sent.");
    }

    void limitBatchesTo(int records) {
        kafka.put("maxOffsetsPerTrigger", Integer.toString(records));
    }

    /** On a busy stream Spark runs no idle batches, so the rows that a watermark frees come with the next records. */
    void busy(boolean busy) {
        this.busy = busy;
    }

    void run() {
        run(null);
    }

    /** Returns whether the run came to the point, and so crashed. */
    boolean run(@Nullable CrashPoint point) {
        Writer<String> run = play(point);
        if (run.crashed()) {
            return true;
        }
        run.result();
        if (!Files.isDirectory(Path.of(race.path(CHECKPOINT), "offsets"))) {
            throw Accounts.broken("The query keeps its checkpoint in pipeline.checkpoint().", "There is none there.");
        }
        return false;
    }

    /** The sequencer throws once. The run may end there or try again, but the batch must not count as done. */
    void runIntoAFailingWrite() {
        steps.failOnce();
        story.add("The sequencer's next call throws.");
        play(null);
    }

    /** A file lies where the rejects should go, so for one run every write to them throws. */
    void runWithNoPlaceForRejects() throws IOException {
        Path obstacle = Files.createFile(Path.of(race.path(REJECTS)));
        story.add("For one run, the rejects cannot be written.");
        play(null);
        Files.delete(obstacle);
    }

    void requireBatches(int least) {
        if (!Files.exists(Path.of(race.path(CHECKPOINT), "offsets", Integer.toString(least - 1)))) {
            throw Accounts.broken(
                    "The source gets all the options of pipeline.kafka().",
                    "Its maxOffsetsPerTrigger makes at least " + least + " batches, and the query ran fewer.");
        }
    }

    private Writer<String> play(@Nullable CrashPoint point) {
        resetStaticFields.run();
        Writer<String> run = race.writer("The query", this::catchUp);
        if (point != null) {
            run.crashAt(point);
        }
        int earlierSteps = race.transcript().steps().size();
        run.finish();
        String commits = race.transcript().steps().stream()
                .skip(earlierSteps)
                .flatMap(step -> step instanceof Step.Committed commit
                        ? Stream.of("commits to " + commit.table() + ", ")
                        : Stream.empty())
                .collect(Collectors.joining());
        String end = point != null && run.crashed()
                ? (point.landed() ? "is killed at once" : "is killed just before a commit")
                : run.thrown().isPresent() ? "fails" : "has caught up";
        story.add("The query starts, " + commits + "and " + end + ".");
        return run;
    }

    /** A new topic, and a new checkpoint in the old place. The tables stay. */
    void startOver() throws IOException {
        PathUtils.deleteDirectory(Path.of(race.path(CHECKPOINT)));
        topic.close();
        topic = Broker.shared().newTopic(partitions);
        story.add("The checkpoint is deleted, and the topic is a new one.");
        rounds.forget();
        accounts.writeOffWaiting();
    }

    /** Holds the tables to every rule, and returns how many records that accounts for. */
    int settle() {
        Tables tables = race.look(spark -> Tables.read(spark, race.path(TABLE), race.path(REJECTS)));
        try {
            requireChainedInOrder(accounts.settle(tables), tables.events());
        } catch (AssertionError e) {
            throw new AssertionError(e.getMessage() + "\n\n" + String.join("\n", story), e);
        }
        return accounts.records();
    }

    private void requireChainedInOrder(List<Event> events, List<Entry> entries) {
        for (int i = 0; i < events.size(); i++) {
            ChainedEvent row = entries.get(i).row();
            ChainedEvent expected = StandIns.rowOf(events.get(i), rounds.gap);
            if (!row.equals(expected)) {
                throw Accounts.broken(
                        "A row is what the chain step gave, with the pipeline's gap.",
                        "expected  " + expected + "\nactual    " + row);
            }
            if (i > 0 && row.getAt().isBefore(events.get(i - 1).getAt())) {
                throw Accounts.broken(
                        "The numbers follow the events' times.",
                        "Number " + i + " is " + events.get(i - 1) + ", and the next is " + events.get(i) + ".");
            }
        }
    }

    private String catchUp(SparkSession spark) {
        spark.conf().set("spark.sql.shuffle.partitions", partitions);
        spark.conf().set("spark.sql.streaming.noDataMicroBatches.enabled", !busy);
        kafka.put("subscribe", topic.name());
        Pipeline pipeline = new Pipeline(
                kafka,
                race.path(TABLE),
                race.path(REJECTS),
                race.path(CHECKPOINT),
                rounds.gap,
                rounds.lateness,
                rounds.ahead);
        try {
            answer.get()
                    .query(spark, pipeline, steps, steps)
                    .trigger(Trigger.AvailableNow())
                    .start()
                    .awaitTermination();
            return "caught up";
        } catch (StreamingQueryException | TimeoutException e) {
            throw ExceptionUtils.asRuntimeException(e);
        }
    }

    @Override
    public void close() {
        race.close();
        topic.close();
        resetStaticFields.run();
    }
}

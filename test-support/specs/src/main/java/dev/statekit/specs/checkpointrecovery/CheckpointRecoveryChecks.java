package dev.statekit.specs.checkpointrecovery;

import dev.statekit.harness.job.DStreamJob;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.text.Crowd;
import dev.statekit.specs.totals.TotalsModel;
import dev.statekit.specs.totals.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.streaming.Durations;
import scala.Tuple2;

/** The checks of lesson 04. Recovery is Spark's own work, so all of them need Spark. */
@About(
        folder = "04-checkpoint-recovery",
        title = "Recovery from a checkpoint",
        minutes = 20,
        answer = "dev.statekit.lessons.checkpointrecovery.CheckpointRecovery")
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public class CheckpointRecoveryChecks extends LessonChecks {
    private static final TotalsModel<String> MODEL = new TotalsModel<>(
            "Every batch gives each word's total since the very first start, as a run without restarts would.",
            word -> new Tuple2<>(word, 1L),
            Map.of(),
            TotalsModel.NEVER);

    private final CheckpointRecoveryLesson answer;

    public CheckpointRecoveryChecks(CheckpointRecoveryLesson answer) {
        this.answer = answer;
    }

    @Check(order = 1, points = 1, spark = true)
    public void aFirstStartCountsFromZero() {
        exampleOnSpark(
                job().every(Duration.ofMillis(1)), Scenario.of("a", "a").then(Words.crowd(Crowd.PAST_A_SHORT)), MODEL);
    }

    @Check(order = 2, points = 3, spark = true)
    public void totalsGoOnAfterARestart() {
        exampleOnSpark(
                job().every(Duration.ofMillis(1237)),
                Scenario.of("a", "a").thenBatch("b").thenRestart().thenBatch("a"),
                MODEL);
    }

    @Check(order = 3, points = 2, spark = true)
    public void aBatchThatRunsAgainCountsOnce() {
        exampleOnSpark(
                job(), Scenario.of("a").thenReplay().thenBatch("a").thenReplay().thenReplay(), MODEL);
    }

    @Check(order = 4, points = 1, spark = true)
    public void aDamagedCheckpointIsAnError() throws IOException {
        exampleOnSpark(job(), Scenario.of("a").thenBatch("b").thenRestart().thenBatch("a"), MODEL);
        for (String name : List.of("checkpoint-1772452801000", "checkpoint-1772452801000.bk")) {
            for (String content : List.of("not a checkpoint", "")) {
                Path folder = LocalSpark.scratchFolder("damaged");
                Files.writeString(folder.resolve(name), content);
                String held = "The folder held " + (content.isEmpty() ? "an empty" : "a damaged") + " file " + name;
                requireRefusal(folder, held);
                requireRefusal(folder, held + ". The program was started a second time");
            }
        }
    }

    @Check(order = 5, points = 3, spark = true)
    public void restartsAtRandomBatchesChangeNothing() {
        // A batch a month shows a timeout of any usual length. The checks above restart before totals are saved.
        onSpark(
                job().every(Duration.ofDays(31).minusMillis(1)),
                Words.scenarios().upToBatches(11).withRestarts().withReplays(),
                MODEL);
    }

    /** With a space, which a URI spells in another way than a path. */
    private static String folderIn(String parent) {
        try {
            return Files.createDirectories(Path.of(parent, "word counts")).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void requireRefusal(Path folder, String circumstances) {
        JobSetup setup = new JobSetup(
                new JavaSparkContext(LocalSpark.context()),
                Durations.seconds(1),
                folder.toString(),
                context -> context.queueStream(new ArrayDeque<>()),
                totals -> {});
        try {
            answer.open(setup).stop(false);
        } catch (Exception refused) {
            return;
        }
        throw new AssertionError(
                "Broken rule: It is an error if there are checkpoints and none can be read.\n" + circumstances
                        + ", and open returned a new context.\nEvery total would start again from zero, and nobody would be told.");
    }

    private DStreamJob<String, String, Object, Tuple2<String, Long>> job() {
        return Job.<String, String, Tuple2<String, Long>>dstream()
                .keyedBy(word -> word)
                .outputKeyedBy(Tuple2::_1)
                .launchedBy(rig -> answer.open(new JobSetup(
                        rig.spark(), rig.interval(), folderIn(rig.checkpointFolder()), rig::source, rig::sink)))
                .withCodeIn(answer.getClass());
    }
}

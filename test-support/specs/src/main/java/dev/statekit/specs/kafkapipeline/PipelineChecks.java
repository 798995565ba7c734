package dev.statekit.specs.kafkapipeline;

import dev.statekit.delta.CrashPoint;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.FreshAnswer;
import dev.statekit.specs.check.LessonChecks;
import java.io.IOException;
import java.time.Duration;

/** The checks of lesson 13. Each tells another story, and all end with the same accounts. */
@About(
        folder = "13-kafka-pipeline",
        title = "From Kafka to Delta, exactly once",
        minutes = 120,
        answer = "dev.statekit.lessons.kafkapipeline.KafkaPipeline")
public class PipelineChecks extends LessonChecks {
    private static final String RECORDS = "records accounted for";
    private static final int ROUND = 60;
    /** An answer that is not idempotent commits again on every replay, and would crash for ever. */
    private static final int MOST_COMMITS = 3;

    private final FreshAnswer<KafkaPipelineLesson> answer;

    public PipelineChecks(KafkaPipelineLesson answer) {
        this.answer = new FreshAnswer<>(answer.getClass());
    }

    @Check(order = 1, points = 5, spark = true)
    public void everyEventInTheTopicIsStoredOnce() {
        Rounds rounds = new Rounds(seed(), Duration.ofSeconds(20));
        try (Trial trial = new Trial(answer, rounds, 4)) {
            trial.send(rounds.inTime(1500));
            trial.run();
            trial.send(rounds.andTheEnd(rounds.inTime(1500)));
            trial.run();
            count(trial.settle(), RECORDS);
        }
    }

    @Check(order = 2, points = 5, spark = true)
    public void aBadRecordIsRejectedAndHarmsNoOther() {
        Rounds rounds = new Rounds(seed(), Duration.ofMillis(200));
        try (Trial trial = new Trial(answer, rounds, 2)) {
            trial.send(rounds.andBadRecords(rounds.inTime(ROUND)));
            trial.run();
            trial.send(rounds.andTheEnd(rounds.inTime(ROUND)));
            trial.run();
            count(trial.settle(), RECORDS);
        }
    }

    /** One run takes a round a batch, with no idle batch between, so the two watermarks of a batch differ. */
    @Check(order = 3, points = 5, spark = true)
    public void aLateRecordIsListed() {
        Rounds rounds = new Rounds(seed(), Duration.ofMinutes(40));
        try (Trial trial = new Trial(answer, rounds, 1)) {
            trial.limitBatchesTo(ROUND);
            trial.send(rounds.inTime(ROUND));
            trial.send(rounds.withStragglers(ROUND));
            trial.send(rounds.andTheEnd(rounds.withStragglers(ROUND - 1)));
            trial.run();
            trial.requireBatches(3);
            count(trial.settle(), RECORDS);
        }
    }

    /** The batch that crashes has rows to store, bad records and late ones. */
    @Check(order = 4, points = 7, spark = true)
    public void aCrashAtAnyCommitLosesAndRepeatsNothing() {
        Rounds rounds = new Rounds(seed(), Duration.ofSeconds(20));
        try (Trial trial = new Trial(answer, rounds, 1)) {
            trial.busy(true);
            for (int round = 0; round < 2; round++) {
                trial.send(rounds.inTime(ROUND));
                trial.run();
            }
            trial.send(rounds.andBadRecords(rounds.withStragglers(ROUND)));
            // A replay skips what has landed, so each run's first commit is one further on.
            boolean crashed = true;
            for (int point = 0; crashed && point < 2 * MOST_COMMITS; point++) {
                crashed = trial.run(new CrashPoint(1, point % 2 == 1));
                count(crashed ? 1 : 0, "crashes");
            }
            trial.send(rounds.andTheEnd(rounds.withStragglers(ROUND)));
            trial.runIntoAFailingWrite();
            trial.busy(false);
            trial.run();
            count(trial.settle(), RECORDS);
        }
    }

    @Check(order = 5, points = 3, spark = true)
    public void aNewCheckpointOnANewTopicSkipsNothing() throws IOException {
        Rounds rounds = new Rounds(seed(), Duration.ofDays(25));
        try (Trial trial = new Trial(answer, rounds, 1)) {
            // What still waits in state goes with the checkpoint, so nothing may be left to wait.
            trial.send(rounds.andTheEnd(rounds.andBadRecords(rounds.inTime(ROUND))));
            trial.runWithNoPlaceForRejects();
            trial.run();
            trial.startOver();
            trial.send(rounds.andBadRecords(rounds.inTime(ROUND)));
            trial.run();
            count(trial.settle(), RECORDS);
        }
    }
}

package dev.statekit.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.delta.generate.Histories;
import dev.statekit.harness.local.LocalSpark;
import io.delta.kernel.Operation;
import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog$;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;

class RaceTest {
    private static String append(SparkSession spark, String table) {
        spark.range(0, 1, 1, 1).write().format("delta").mode("append").save(table);
        return "ok";
    }

    private static long count(SparkSession spark, String table) {
        return spark.read().format("delta").load(table).count();
    }

    /** Takes the row count as its number, which is wrong as soon as there is a rival. */
    private static long takeNumber(SparkSession spark, String table) {
        long number = count(spark, table);
        append(spark, table);
        return number;
    }

    private static long commits(Race race) {
        return race.transcript().steps().stream()
                .filter(Step.Committed.class::isInstance)
                .count();
    }

    @Test
    void everyCommitIsCrashedBeforeAndAfter() {
        List<String> seen = new ArrayList<>();
        int crashes = Crashes.atEveryCommit((race, point) -> {
            race.writer("A", spark -> append(spark, race.path("x")) + append(spark, race.path("y")))
                    .crashAt(point)
                    .finish();
            seen.add(point + ": " + commits(race));
            assertThat(race.<Boolean>look(spark -> DeltaTable.isDeltaTable(spark, race.path("x"))))
                    .isEqualTo(commits(race) > 0);
        });

        assertThat(crashes).isEqualTo(4);
        assertThat(seen)
                .containsExactly(
                        "before commit 1: 0",
                        "after commit 1: 1",
                        "before commit 2: 1",
                        "after commit 2: 2",
                        "before commit 3: 2");
    }

    @Test
    void aCommitThroughDeltaKernelIsCrashedToo() {
        int crashes = Crashes.atEveryCommit((race, point) -> race.writer("A", spark -> {
                    Engine engine = DefaultEngine.create(spark.sparkContext().hadoopConfiguration());
                    return Table.forPath(engine, race.path("x"))
                            .createTransactionBuilder(engine, "test", Operation.CREATE_TABLE)
                            .withSchema(engine, new StructType().add("id", LongType.LONG))
                            .build(engine)
                            .commit(engine, CloseableIterable.emptyIterable())
                            .getVersion();
                })
                .crashAt(point)
                .finish());

        assertThat(crashes).isEqualTo(2);
    }

    @Test
    void tablesOfAStoppedSparkAreLetGo() {
        append(LocalDelta.newSession(), LocalSpark.scratchFolder("table").toString());
        assertThat(DeltaLog$.MODULE$.cacheSize()).isPositive();

        LocalSpark.stop();
        LocalDelta.newSession();

        assertThat(DeltaLog$.MODULE$.cacheSize()).isZero();
    }

    @Test
    void aJobThatNeverCommitsCannotPassForCrashProof() {
        assertThatThrownBy(() -> Crashes.atEveryCommit((race, point) ->
                        race.writer("A", spark -> 1).crashAt(point).finish()))
                .hasMessageContaining("no crash could be tried");
    }

    @Test
    void aCrashedWriterCleansNothingUpAndNeverCommitsAgain() {
        AtomicBoolean cleanedUp = new AtomicBoolean();
        Race race = new Race();
        try (race) {
            race.writer("A", spark -> {
                        try {
                            return append(spark, race.path("x"));
                        } finally {
                            cleanedUp.set(true);
                            append(spark, race.path("x"));
                        }
                    })
                    .crashAt(CrashPoint.after(1))
                    .finish();
            assertThat(cleanedUp).isFalse();
        }
        assertThat(cleanedUp).isTrue();
        assertThat(race.<Long>look(spark -> count(spark, race.path("x")))).isEqualTo(1);
    }

    @Test
    void aLostUpdateIsFoundAndShownWithTwoWriters() {
        assertThatThrownBy(() -> Rivals.atEveryStep((race, rivals) -> {
                    race.look(spark -> append(spark, race.path("x")));
                    List<Writer<Long>> all =
                            rivals.run(n -> race.writer("writer " + n, spark -> takeNumber(spark, race.path("x"))));
                    if (all.stream().map(Writer::result).distinct().count() < all.size()) {
                        throw race.failure("A number came twice.");
                    }
                }))
                .isInstanceOf(RaceFailure.class)
                .hasMessage("""
                        A number came twice.

                        writer 0:              |
                          reads x v0           |
                                               | writer 1:
                                               |   reads x v0
                                               |   commits x v1 (WRITE)
                                               |   returns 1
                          reads x v1           |
                          commits x v2 (WRITE) |
                          returns 1            |""");
    }

    @Test
    void aRivalCanComeBetweenAskingForATableAndCreatingIt() {
        assertThatThrownBy(() ->
                        Rivals.atEveryStep((race, rivals) -> rivals.run(n -> race.writer("writer " + n, spark -> {
                                    if (!DeltaTable.isDeltaTable(spark, race.path("x"))) {
                                        spark.range(0).write().format("delta").save(race.path("x"));
                                    }
                                    return "ok";
                                }))
                                .forEach(Writer::result)))
                .hasMessageContaining("writer 0 threw")
                .hasMessageFindingMatch("(?s)writer 0: +\\|\n  starts.*\\| writer 1:");
    }

    @Test
    void everyGapOfALongJobIsTried() {
        Set<Integer> interrupted = new TreeSet<>();
        Rivals.atEveryStep((race, rivals) -> {
            AtomicInteger all = new AtomicInteger();
            rivals.run(n -> race.writer("writer", spark -> {
                for (int step = 0; step < 30; step++) {
                    int before = all.get();
                    commit(spark, race.path("t" + n), step);
                    if (all.incrementAndGet() > before + 1) {
                        interrupted.add(step);
                    }
                }
                return "ok";
            }));
        });
        assertThat(interrupted).hasSize(30);
    }

    @Test
    void theGapsAfterAShortCutAreTriedToo() {
        assertThatThrownBy(() -> Rivals.atEveryStep((race, rivals) -> {
                    AtomicInteger done = new AtomicInteger();
                    rivals.run(n -> race.writer("writer", spark -> {
                                if (done.get() == 3) {
                                    throw new IllegalStateException("half done");
                                }
                                if (done.get() == 0) {
                                    for (int step = 0; step < 4; step++) {
                                        commit(spark, race.path("t" + n), step);
                                        done.set(n == 0 || step == 0 ? step + 1 : 1);
                                    }
                                }
                                return "ok";
                            }))
                            .forEach(Writer::result);
                }))
                .hasMessageContaining("half done");
    }

    /** One step, with none of the cost of a real table. */
    private static void commit(SparkSession spark, String table, int version) {
        Configuration conf = spark.sparkContext().hadoopConfiguration();
        try {
            Path log = Files.createDirectories(Path.of(table, "_delta_log"));
            new SteppingLogStore(conf)
                    .write(
                            new org.apache.hadoop.fs.Path(
                                    log.resolve("%020d.json".formatted(version)).toUri()),
                            List.of("{}").iterator(),
                            false,
                            conf);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aSearchThatTriesNothingFails() {
        assertThatThrownBy(() -> Rivals.atEveryStep((race, rivals) -> rivals.run(n -> race.writer("A", spark -> 1))))
                .hasMessageContaining("no race was tried");
        assertThatThrownBy(() -> Rivals.inPairs((race, rivals) -> {})).hasMessageContaining("no race was tried");
        assertThatThrownBy(() -> Histories.forAll(2, 2).check(3, 1, history -> {}))
                .hasMessageContaining("no history was tried");
        assertThatThrownBy(() -> Crashes.atEveryCommit((race, point) -> race.writer("A", spark -> {
                            commit(spark, race.path("x"), 0);
                            commit(spark, race.path("x"), 1);
                            return "ok";
                        })
                        .crashAt(point)
                        .advance(1)))
                .hasMessageContaining("no crash before commit 2 was tried");
    }

    @Test
    void aHistoryCanCrashALateCommitAndNamesItsSeed() {
        assertThatThrownBy(() -> Histories.forAll(2, 2)
                        .shrinkingFor(Duration.ZERO)
                        .check(
                                500,
                                77,
                                history -> history.rounds().stream()
                                        .flatMap(round -> round.attempts().stream())
                                        .filter(attempt -> attempt.crash() != null
                                                && attempt.crash().commit() == 6)
                                        .forEach(attempt -> {
                                            throw new IllegalStateException("sixth");
                                        })))
                .hasStackTraceContaining("seed 77")
                .hasStackTraceContaining("commit 6");
    }

    @Test
    void whatCannotBePrintedHidesNoFailure() {
        RuntimeException unprintable = new RuntimeException() {
            @Override
            public String getMessage() {
                throw new UnsupportedOperationException();
            }
        };
        assertThatThrownBy(() -> Crashes.atEveryCommit((race, point) -> {
                    race.writer("A", spark -> unprintable).finish();
                    throw unprintable;
                }))
                .isInstanceOf(RaceFailure.class)
                .hasStackTraceContaining("returns a value whose toString throws");
        try (Race race = new Race()) {
            Writer<String> writer = race.writer("A", spark -> {
                throw unprintable;
            });
            assertThatThrownBy(writer.finish()::result)
                    .isInstanceOf(RaceFailure.class)
                    .hasStackTraceContaining("A threw");
        }
    }

    @Test
    void aSeedFixesTheInterleaving() {
        assertThat(interleaved(1)).isEqualTo(interleaved(1));
        assertThat(interleaved(1)).isNotEqualTo(interleaved(4096));
    }

    private static Transcript interleaved(long seed) {
        try (Race race = new Race()) {
            race.interleave(
                    seed,
                    List.of(
                            race.writer("A", spark -> append(spark, race.path("x"))),
                            race.writer("B", spark -> append(spark, race.path("x")))));
            return race.transcript();
        }
    }

    @Test
    void aLockBetweenWritersIsReportedAtOnce() {
        Object lock = new Object();
        try (Race race = new Race()) {
            List<Writer<String>> writers = new ArrayList<>();
            for (String name : List.of("A", "B")) {
                writers.add(race.writer(name, spark -> {
                    synchronized (lock) {
                        return append(spark, race.path("x"));
                    }
                }));
            }
            writers.get(0).advance(0);
            assertThatThrownBy(writers.get(1)::finish).hasMessageContaining("B waits for a Java lock that A holds");
        }
    }

    @Test
    void aHistoryRunsAgainWhatOnlyEverCrashed() {
        History history = new History(List.of(new History.Round(
                List.of(new History.Attempt(0, CrashPoint.before(1)), new History.Attempt(1, null)), 3)));
        try (Race race = new Race()) {
            List<Writer<String>> ended =
                    history.play(race, job -> race.writer("job " + job, spark -> append(spark, race.path("t" + job))));
            assertThat(ended).extracting(Writer::name).containsExactly("job 1", "job 0 #2");
        }
    }

    @Test
    void aStreamingQueryCanBeCrashedAndStartedAgain() {
        try (Race race = new Race()) {
            race.look(spark -> append(spark, race.path("in")));
            assertThat(race.writer("first", spark -> copy(spark, race))
                            .crashAt(CrashPoint.after(1))
                            .finish()
                            .crashed())
                    .isTrue();
            assertThat(race.writer("second", spark -> copy(spark, race))
                            .finish()
                            .result())
                    .as("a plain append stores a replayed batch twice")
                    .isEqualTo(2);
        }
    }

    private static long copy(SparkSession spark, Race race) {
        try {
            spark.readStream()
                    .format("delta")
                    .load(race.path("in"))
                    .writeStream()
                    .option("checkpointLocation", race.path("checkpoint"))
                    .trigger(Trigger.AvailableNow())
                    .foreachBatch((Dataset<Row> rows, Long id) ->
                            rows.write().format("delta").mode("append").save(race.path("out")))
                    .start()
                    .awaitTermination();
        } catch (TimeoutException | StreamingQueryException e) {
            throw new IllegalStateException(e);
        }
        return count(spark, race.path("out"));
    }
}

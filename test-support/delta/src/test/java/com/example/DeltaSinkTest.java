package com.example;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.rules.TraceAssert.assertThat;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statekit.delta.LocalDelta;
import dev.statekit.harness.generate.Draft;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.QueryJob;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Queries that write to Delta, or join it. */
class DeltaSinkTest {
    private final Search<String> search =
            Search.over(Scenarios.of(Draft::id).tame().upToBatches(1).withReplays());

    private static QueryJob<String, String> appending(LongFunction<Map<String, String>> options) {
        return Job.query(Encoders.STRING(), ids -> ids)
                .session(LocalDelta::newSession)
                .foreachBatch(
                        folder -> (rows, batch) -> rows.write()
                                .format("delta")
                                .options(options.apply(batch))
                                .mode("append")
                                .save(folder),
                        (spark, folder) ->
                                spark.read().format("delta").load(folder).as(Encoders.STRING()));
    }

    @Test
    void aPlainAppendStoresAReplayedBatchTwice() {
        Violation found = assertThrows(
                Violation.class, () -> search.inMemory(appending(batch -> Map.of()), 3, Rules.replaysChangeNothing()));

        assertEquals("A replay must not change what is stored.", found.rule());
        assertEquals(1, found.trace().scenario().events().size(), found::getMessage);
        assertThrows(
                Violation.class,
                () -> Rules.<String, String>nothingIsEmittedTwice(id -> id)
                        .check(inMemory()
                                .run(
                                        appending(batch -> Map.of()),
                                        Scenario.of("a").thenReplay())));
    }

    @Test
    void aTransactionIdStoresItOnce() {
        var job = appending(batch -> Map.of("txnAppId", "ids", "txnVersion", Long.toString(batch)));

        search.inMemory(job, 3, Rules.replaysChangeNothing());
        assertThat(realSpark().run(job, Scenario.of("a").thenReplay())).stores("a");
    }

    @Test
    void aJoinedTableIsReadAgainWhenItChanges(@TempDir Path folder) {
        SparkSession spark = LocalDelta.newSession();
        String table = folder.resolve("seen").toString();
        spark.createDataset(List.of("a"), Encoders.STRING())
                .write()
                .format("delta")
                .save(table);
        var onlyNew = Job.query(
                        Encoders.STRING(),
                        ids -> ids.join(spark.read().format("delta").load(table), "value", "left_anti")
                                .as(Encoders.STRING()))
                .session(() -> spark)
                .foreachBatch((rows, batch) ->
                        rows.write().format("delta").mode("append").save(table));

        assertThat(inMemory().run(onlyNew, Scenario.of("a", "b").thenBatch("b", "c")))
                .emits("b", "c");
    }
}

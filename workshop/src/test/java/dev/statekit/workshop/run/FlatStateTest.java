package dev.statekit.workshop.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.delta.LocalDelta;
import dev.statekit.workshop.command.KitCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("soak")
class FlatStateTest {
    private static final long EVENTS = Long.getLong("soak.flat", 10_000_000);
    private static final int BATCHES = 12;

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void stateStaysFlatInTwoGigabytesOfHeap() throws Exception {
        // Some records are copies, broken or late, so it takes more of them to make the events.
        long records = EVENTS * 11 / 10;
        List<String> arguments = List.of(
                "run",
                "pipeline",
                "--topic",
                "t",
                "--table",
                folder + "/table",
                "--checkpoint",
                folder + "/checkpoint",
                "--generate",
                "" + records,
                "--max-batch",
                "" + records / BATCHES,
                "--lateness",
                "30m",
                "--once");
        try (Child kit = Child.kit(folder, List.of("-Xmx2g", "-XX:+UseParallelGC"), arguments)) {
            assertThat(kit.exitCode()).as(kit.output()).isEqualTo(KitCommand.DONE);
            System.out.print(kit.output());
        }

        SparkSession spark = LocalDelta.newSession();
        assertThat(spark.read().format("delta").load(folder + "/table").count()).isGreaterThanOrEqualTo(EVENTS);
        spark.streams(); // Starts the coordinator, without which the state reader fails.
        Row early = state(spark, 2);
        for (int batch = 5; batch < BATCHES; batch += 3) {
            Row later = state(spark, batch);
            assertThat(later.getLong(0)).as("keys").isBetween(1L, early.getLong(0) * 11 / 10);
            assertThat(later.getLong(1)).as("size").isBetween(1L, early.getLong(1) * 11 / 10);
        }
    }

    /** The store's own figure for its memory rises and falls with its caches, so this measures what it holds. */
    private Row state(SparkSession spark, int batch) {
        Row size = spark.read()
                .format("statestore")
                .option("batchId", batch)
                .load(folder + "/checkpoint")
                .selectExpr("count(*)", "sum(length(to_json(value)))")
                .first();
        System.out.printf(
                "State after batch %d: %d keys, %d characters as JSON.%n", batch, size.getLong(0), size.getLong(1));
        return size;
    }
}

package com.example;

import static com.example.Sales.ANY;
import static com.example.Sales.job;
import static com.example.Sales.violationOf;
import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.rules.TraceAssert.assertThat;
import static dev.statekit.harness.spark.SparkEngine.realSpark;

import dev.statekit.harness.generate.Search;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.OutputMode;
import org.junit.jupiter.api.Test;

/** The settings that change how runs are made and compared. */
class SettingsTest {
    @Test
    void theToleranceCanBeSet() {
        var sums = RightCodePassesTest.sums();

        violationOf(() -> Search.over(ANY).inMemory(sums.tolerance(0), 300, Rules.orderWithinABatchChangesNothing()));
        assertThat(inMemory().run(sums.tolerance(0.01), Scenario.of(Sale.of("a", 0, 100))))
                .emits(100.5);
    }

    @Test
    void anOutputModeThatTheWiringDoesNotShowCanBeSet() {
        var job = job(Sales::count)
                .wiredAs(sales -> sales.groupBy("shop").count().select("shop").as(Encoders.STRING()));
        Scenario<Sale> twice = Scenario.of(Sale.of("a", 0, 1)).thenBatch(Sale.of("b", 1, 1));

        assertThat(realSpark().partitions(2).run(job.outputMode(OutputMode.Complete()), twice))
                .emits("a", "a", "b");
    }
}

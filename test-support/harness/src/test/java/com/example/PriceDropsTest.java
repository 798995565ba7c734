package com.example;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.rules.TraceAssert.assertThat;
import static dev.statekit.harness.scenario.Times.second;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import org.junit.jupiter.api.Test;

/** The test of docs/harness.md. */
class PriceDropsTest {
    final Job<Quote, String> job = Job.flatMapGroups(new PriceDrops()).keyedBy(Quote::getProduct);

    final Scenarios<Quote> scenarios = Scenarios.of(draft -> Quote.of(draft.key(), draft.pick(10, 9, 8), draft.time()))
            .withRestarts()
            .withReplays();

    @Test
    void aDropIsSeenAcrossARestart() {
        Scenario<Quote> scenario =
                Scenario.of(Quote.of("tea", 10, second(0))).thenRestart().thenBatch(Quote.of("tea", 9, second(1)));

        assertThat(inMemory().run(job, scenario)).emits("tea fell to 9");
        assertThat(realSpark().run(job, scenario)).emits("tea fell to 9");
    }

    @Test
    void theSearchFindsTheTie() {
        Violation found = assertThrows(
                Violation.class,
                () -> Search.over(scenarios).inMemory(job, 1000, Rules.orderWithinABatchChangesNothing()));

        assertEquals(2, found.trace().scenario().events().size(), found::getMessage);
    }
}

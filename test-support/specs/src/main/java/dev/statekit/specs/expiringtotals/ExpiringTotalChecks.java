package dev.statekit.specs.expiringtotals;

import static dev.statekit.specs.totals.TotalsModel.idle;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.job.DStreamJob;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.spark.SparkEngine;
import dev.statekit.harness.trace.Trace;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.totals.Sale;
import dev.statekit.specs.totals.Sales;
import dev.statekit.specs.totals.TotalsModel;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.streaming.dstream.DStream;
import scala.Tuple2;

/** The checks of lesson 03. */
@About(
        folder = "03-expiring-totals",
        title = "Totals that expire",
        minutes = 20,
        answer = "dev.statekit.lessons.expiringtotals.ExpiringTotals")
public class ExpiringTotalChecks extends LessonChecks {
    private static final List<Integer> LIMITS = List.of(2, 1, 3, 7, Integer.MAX_VALUE);
    private static final Sale A = new Sale("a", 1);

    private final ExpiringTotalsLesson<?> answer;

    public ExpiringTotalChecks(ExpiringTotalsLesson<?> answer) {
        this.answer = answer;
    }

    @Check(order = 1, points = 1)
    public void anIdleKeyLeavesAtTheLimit() {
        worked(2, idle(Scenario.of(A), 3));
        worked(1100, idle(Scenario.of(A), 1101));
    }

    @Check(order = 2, points = 1)
    public void aBusyKeyNeverLeaves() {
        worked(2, Scenario.ofBatches(Collections.nCopies(1100, List.of(A))));
    }

    @Check(order = 3, points = 1)
    public void valuesThatWakeAKeyAreKept() {
        worked(2, Scenario.of(A).thenBatch().thenBatch(A, A).thenBatch());
    }

    @Check(order = 4, points = 1)
    public void aKeyThatReturnsStartsFromZero() {
        worked(2, idle(Scenario.of(A), 2).thenBatch(A, A));
    }

    @Check(order = 5, points = 2)
    public void everyKeyLeavesExactlyOnTime() {
        forAll(Sales.scenarios());
        worked(2, Sales.extremes());
        worked(2, Sales.burst());
    }

    @Check(order = 6, points = 2)
    public void aRecomputedBatchGivesTheSameTotals() {
        forAll(Sales.scenarios().withRestarts().withReplays());
    }

    @Check(order = 7, points = 2, spark = true)
    public void everyRuleHoldsOnRealSpark() throws IllegalAccessException {
        // An interval of 2.5 s shows a wiring that takes batches for seconds.
        onSpark(
                job(answer, 4).every(Duration.ofMillis(2500)),
                Sales.scenarios().upToBatches(14).withRestarts().withReplays(),
                model(4));
        exampleOnSpark(job(answer, 1), Scenario.of(A).thenBatch().then(Sales.crowdAfter(A)), model(1));

        int large = 100_003;
        AtomicReference<DStream<?>> wired = new AtomicReference<>();
        Trace<Sale, Tuple2<String, Long>> trace = SparkEngine.realSpark()
                .run(
                        job(answer, large).wiredAs(sales -> {
                            var totals = answer.totals(sales.mapToPair(Sale::pair), large);
                            wired.set(totals.dstream());
                            return totals;
                        }),
                        Scenario.of(A));
        model(large).check(trace);
        WiredLimit.require(
                large, Objects.requireNonNull(wired.get()), trace.last().state().entries());
    }

    private void worked(int limit, Scenario<Sale> scenario) {
        example(job(answer, limit), scenario, model(limit));
    }

    private void forAll(Scenarios<Sale> scenarios) {
        for (int limit : LIMITS) {
            inMemory(
                    job(answer, limit),
                    scenarios.withoutBursts().upToBatches(12 + Math.min(limit, 7)),
                    IN_MEMORY / LIMITS.size(),
                    model(limit));
        }
    }

    private static TotalsModel<Sale> model(int limit) {
        return new TotalsModel<>(
                "A key keeps its total until it has had no values for as many batches in a row as the limit, and is"
                        + " gone in the last of them.",
                Sale::pair,
                Map.of(),
                limit);
    }

    private static <S> DStreamJob<String, Sale, S, Tuple2<String, Long>> job(
            ExpiringTotalsLesson<S> answer, int limit) {
        return Job.updateStateByKey(Sale::pair, answer.update(limit))
                .rowsAs(row -> new Tuple2<>(row._1(), answer.totalOf(row._2())))
                .outputKeyedBy(Tuple2::_1)
                .wiredAs(sales -> answer.totals(sales.mapToPair(Sale::pair), limit))
                .withCodeIn(answer.getClass())
                .labelled("idle limit " + limit);
    }
}

package dev.statekit.specs.runningtotals;

import dev.statekit.harness.job.DStreamJob;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.specs.check.About;
import dev.statekit.specs.check.Check;
import dev.statekit.specs.check.LessonChecks;
import dev.statekit.specs.text.Crowd;
import dev.statekit.specs.totals.Sale;
import dev.statekit.specs.totals.Sales;
import dev.statekit.specs.totals.TotalsModel;
import dev.statekit.specs.totals.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.streaming.api.java.JavaDStream;
import org.apache.spark.streaming.api.java.JavaPairDStream;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import scala.Tuple2;

/** The checks of lesson 02. */
@About(
        folder = "02-running-totals",
        title = "Running totals with updateStateByKey",
        minutes = 20,
        answer = "dev.statekit.lessons.runningtotals.RunningTotals")
@SuppressWarnings("deprecation") // Spark has deprecated DStreams as a whole.
public class RunningTotalChecks extends LessonChecks {
    private static final String RULE =
            "Every batch gives every key so far, with its initial total plus all its amounts.";
    private static final PairFunction<String, String, Long> ONE = word -> new Tuple2<>(word, 1L);

    private final RunningTotalsLesson answer;

    public RunningTotalChecks(RunningTotalsLesson answer) {
        this.answer = answer;
    }

    @Check(order = 1, points = 1)
    public void aNewKeyStartsFromZero() {
        worked(Map.of(), Scenario.of(new Sale("a", 5), new Sale("a", 2)).thenBatch(new Sale("a", 1), new Sale("b", 3)));
    }

    @Check(order = 2, points = 1)
    public void anIdleKeyStays() {
        Scenario<Sale> start = Scenario.of(new Sale("a", 5), new Sale("b", 0));
        worked(Map.of("c", 7L), TotalsModel.idle(start, 1000).thenBatch(new Sale("a", 1)));
    }

    @Check(order = 3, points = 1)
    public void totalsOutgrowAnInt() {
        worked(Map.of("a", (long) Integer.MAX_VALUE), Scenario.of(new Sale("a", 1)));
        worked(Map.of(), Scenario.of(new Sale("a", Integer.MAX_VALUE), new Sale("a", 1)));
        worked(Map.of(), Sales.extremes());
    }

    @Check(order = 4, points = 3)
    public void anyOrderAndBatchCutGivesTheSameTotals() {
        inMemory(
                sales().startingFrom(RunningTotalChecks::carriedOver),
                Sales.scenarios().withoutBursts().upToBatches(12),
                IN_MEMORY,
                fromCarriedOver(Sale::pair));
        worked(Map.of(), Sales.burst());
    }

    @Check(order = 5, points = 2, spark = true)
    public void wordTotalsRunOnRealSpark() {
        Map<String, Long> initial = withIdleKeys(Integer.MAX_VALUE);
        DStreamJob<String, String, Long, Tuple2<String, Long>> job =
                launched(Job.updateStateByKey(ONE, answer.add()), answer::wordTotals);
        Function<String, Tuple2<String, Long>> one = word -> new Tuple2<>(word, 1L);
        exampleOnSpark(
                job.startingFrom(initial),
                Scenario.of("a", "b", "b").thenBatch().then(Words.crowd(Crowd.PAST_A_SMALL_CAP)),
                new TotalsModel<>(RULE, one, initial, TotalsModel.NEVER));
        onSpark(job.startingFrom(RunningTotalChecks::carriedOver), Words.scenarios(), fromCarriedOver(one));
    }

    @Check(order = 6, points = 2, spark = true)
    public void salesTotalsRunOnRealSpark() {
        Map<String, Long> initial = withIdleKeys(100);
        DStreamJob<String, Sale, Long, Tuple2<String, Long>> job = launched(sales(), answer::salesTotals);
        exampleOnSpark(
                job.startingFrom(initial),
                Scenario.of(new Sale("a", 5), new Sale("a", 5))
                        .then(Sales.crowdAfter(new Sale("A", 3), new Sale("a", -110))),
                new TotalsModel<>(RULE, Sale::pair, initial, TotalsModel.NEVER));
        // A batch a month shows a timeout of any usual length.
        onSpark(
                job.startingFrom(RunningTotalChecks::carriedOver).every(Duration.ofDays(31)),
                Sales.scenarios().upToBatches(12),
                fromCarriedOver(Sale::pair));
    }

    private void worked(Map<String, Long> initial, Scenario<Sale> scenario) {
        example(
                sales().startingFrom(initial).labelled(initial.isEmpty() ? "" : "starting from " + initial),
                scenario,
                new TotalsModel<>(RULE, Sale::pair, initial, TotalsModel.NEVER));
    }

    private DStreamJob<String, Sale, Long, Tuple2<String, Long>> sales() {
        return Job.updateStateByKey(Sale::pair, answer.add());
    }

    private <I> DStreamJob<String, I, Long, Tuple2<String, Long>> launched(
            DStreamJob<String, I, Long, Tuple2<String, Long>> job,
            BiFunction<JavaDStream<I>, JavaPairRDD<String, Long>, JavaPairDStream<String, Long>> wiring) {
        return job.outputKeyedBy(Tuple2::_1).launchedBy(rig -> {
            JavaStreamingContext context = new JavaStreamingContext(rig.spark(), rig.interval());
            answer.prepare(context, rig.checkpointFolder());
            rig.sink(wiring.apply(rig.source(context), rig.initialState().orElseThrow()));
            return context;
        });
    }

    private static Map<String, Long> withIdleKeys(long totalOfA) {
        return Map.of("a", totalOfA, "idle", 4L, "Idle", 0L, "owing", -4L);
    }

    /** Key a has no initial total, and most others have one. */
    private static Optional<Long> carriedOver(String key) {
        List<Long> totals = List.of(100L, 3_000_000_000L, 0L, -7L, (1L << 53) + 1);
        int which = Math.floorMod(key.hashCode() - "b".hashCode(), totals.size() + 2);
        return which < totals.size() ? Optional.of(totals.get(which)) : Optional.empty();
    }

    private static <I> Rule<I, Tuple2<String, Long>> fromCarriedOver(Function<I, Tuple2<String, Long>> amount) {
        return trace -> {
            Map<String, Long> initial = new TreeMap<>();
            for (I event : trace.scenario().events()) {
                String key = amount.apply(event)._1();
                carriedOver(key).ifPresent(total -> initial.put(key, total));
            }
            try {
                new TotalsModel<>(RULE, amount, initial, TotalsModel.NEVER).check(trace);
            } catch (Violation violation) {
                throw initial.isEmpty() ? violation : violation.noting("The initial totals were " + initial + ".");
            }
        };
    }
}

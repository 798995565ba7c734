package dev.statekit.workshop.diagrams;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.specs.chains.Events.event;
import static java.time.Duration.ofSeconds;

import dev.statekit.delta.CrashPoint;
import dev.statekit.delta.RacePicture;
import dev.statekit.delta.Step;
import dev.statekit.delta.Step.Committed;
import dev.statekit.delta.Step.Read;
import dev.statekit.delta.Step.Returned;
import dev.statekit.delta.Transcript;
import dev.statekit.harness.internals.picture.TracePicture;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import dev.statekit.harness.spark.SparkEngine;
import dev.statekit.harness.trace.Trace;
import dev.statekit.specs.chainids.ChainIdsLesson;
import dev.statekit.specs.chainids.OrderRow;
import dev.statekit.specs.chainids.ShopEvent;
import dev.statekit.specs.chains.ChainedEvent;
import dev.statekit.specs.chains.Event;
import dev.statekit.specs.course.Course;
import dev.statekit.specs.expiringtotals.ExpiringTotalsLesson;
import dev.statekit.specs.idletimeouts.ChainSummary;
import dev.statekit.specs.idletimeouts.IdleTimeoutsLesson;
import dev.statekit.specs.loginsessions.LoginSessionsLesson;
import dev.statekit.specs.loginsessions.Visit;
import dev.statekit.specs.orderedchains.OrderedChainsLesson;
import dev.statekit.specs.runningtotals.RunningTotalsLesson;
import dev.statekit.specs.timers.TimersLesson;
import dev.statekit.specs.totals.Sale;
import dev.statekit.specs.wordcounts.WordCountsLesson;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.Encoders;
import org.apache.spark.streaming.Durations;
import scala.Tuple2;

/**
 * Each lesson's diagram. Lessons 01 to 09 run the reference answer, with letters for its chain IDs. The races of the later
 * ones are written out, since the reference answer's own reads and commits would give its design away.
 */
record Diagrams(ClassLoader solutions) {

    String of(String number) throws ReflectiveOperationException {
        Object answer =
                Course.find(number.equals("04") ? "02" : number).orElseThrow().answerOf(solutions);
        return switch (number) {
            case "01" -> wordCounts((WordCountsLesson) answer);
            case "02" ->
                totals(
                        "Totals run on, and an idle key stays. Key b starts from 100.",
                        Job.updateStateByKey(Sale::pair, ((RunningTotalsLesson) answer).add())
                                .startingFrom(Map.of("b", 100L)),
                        Scenario.of(new Sale("a", 5), new Sale("a", 2))
                                .thenBatch()
                                .thenBatch(new Sale("a", -7), new Sale("b", 1)));
            case "03" -> expiring((ExpiringTotalsLesson<?>) answer);
            case "04" ->
                totals(
                        "Totals go on after a restart, and a batch that runs again counts once.",
                        Job.updateStateByKey(
                                (String word) -> new Tuple2<>(word, 1L), ((RunningTotalsLesson) answer).add()),
                        Scenario.of("a", "a").thenBatch("b").thenReplay().thenBatch("a"));
            case "05" -> sessions((LoginSessionsLesson<?>) answer);
            case "06" -> orders((ChainIdsLesson<?>) answer);
            case "07" -> idleChains((IdleTimeoutsLesson<?>) answer);
            case "08" -> ordered(operator((OrderedChainsLesson<?>) answer));
            case "09" ->
                ordered(Job.transform(((TimersLesson) answer).chains(ofSeconds(10)))
                        .encodedAs(Encoders.STRING(), Encoders.bean(Event.class), Encoders.bean(ChainedEvent.class)));
            case "10" ->
                race(
                        "The counter starts at 100. The second run goes on where the first stopped.",
                        new Step.Read("run 1 (2 rows)", "counter", -1),
                        new Committed("run 1 (2 rows)", "counter", 0, "100"),
                        new Committed("run 1 (2 rows)", "counter", 1, "102"),
                        new Returned("run 1 (2 rows)", "101..102"),
                        new Read("run 2 (3 rows)", "counter", 1),
                        new Committed("run 2 (3 rows)", "counter", 2, "105"),
                        new Returned("run 2 (3 rows)", "103..105"));
            case "11" ->
                race(
                        "Both writers find that the last number is 0. B is first, so A must not give 1..5.",
                        new Read("A (5 rows)", "sales", 0),
                        new Read("B (3 rows)", "sales", 0),
                        new Committed("B (3 rows)", "sales", 1, "1..3"),
                        new Returned("B (3 rows)", "1..3"),
                        new Committed("A (5 rows)", "sales", 2, "4..8"),
                        new Returned("A (5 rows)", "4..8"));
            case "12" ->
                race(
                        "A link between two chains merges them. The older ID, X, survives, and Y resolves to it.",
                        new Committed("batch 1: a-b, c-d", "chains", 0, "a=X b=X c=Y d=Y"),
                        new Returned("batch 1: a-b, c-d", "with two chains"),
                        new Read("batch 2: b-c", "chains", 0),
                        new Committed("batch 2: b-c", "chains", 1, "a=X b=X c=X d=X"),
                        new Returned("batch 2: b-c", "with one chain"));
            case "13" ->
                race(
                        "The pipeline is killed after it wrote a batch. That batch runs again, and adds nothing.",
                        new Committed("first start", "table", 0, "numbers 1..3"),
                        new Step.Crashed("first start", CrashPoint.after(1)),
                        new Read("second start", "table", 0),
                        new Committed("second start", "table", 1, "the next batch: 4..5"),
                        new Returned("second start", "with every record once"));
            default -> throw new IllegalArgumentException("Add a diagram for lesson " + number + " to Diagrams.java.");
        };
    }

    private static String wordCounts(WordCountsLesson answer) {
        var job = Job.<String, String, Tuple2<String, Long>>dstream()
                .wiredAs(answer::count)
                .withCodeIn(answer.getClass());
        var trace = SparkEngine.realSpark()
                .run(job, Scenario.of("a b a", "a").thenBatch("a  B").thenBatch());
        return TracePicture.of("Each batch of lines is counted alone.", trace, row -> row._1() + "=" + row._2());
    }

    private static <I> String totals(String caption, Job<I, Tuple2<String, Long>> job, Scenario<I> scenario) {
        return TracePicture.of(caption, inMemory().run(job, scenario), row -> row._1() + "=" + row._2());
    }

    private static <S> String expiring(ExpiringTotalsLesson<S> answer) {
        Sale one = new Sale("a", 1);
        return totals(
                "Idle limit 2: the key goes in its second idle batch, and then starts anew.",
                Job.updateStateByKey(Sale::pair, answer.update(2))
                        .rowsAs(row -> new Tuple2<>(row._1(), answer.totalOf(row._2()))),
                Scenario.of(one)
                        .thenBatch()
                        .thenBatch(one, one)
                        .thenBatch()
                        .thenBatch()
                        .thenBatch(new Sale("a", 5)));
    }

    private static <S> String sessions(LoginSessionsLesson<S> answer) {
        var job = Job.mapWithState(
                (Visit visit) -> new Tuple2<>(visit.user(), visit.page()), answer.spec(Durations.seconds(3)));
        Scenario<Visit> scenario =
                Scenario.of(new Visit("a", "home"), new Visit("b", "home")).thenBatch(new Visit("a", "cart"));
        for (int second = 3; second <= 10; second++) {
            scenario = second == 7 ? scenario.thenBatch(new Visit("b", "home")) : scenario.thenBatch();
        }
        return TracePicture.of(
                "Gap 3 s. A session ends when its user returns too late, or when Spark times it out.",
                inMemory().run(job, scenario),
                session -> "ended: " + session);
    }

    private static <S> String orders(ChainIdsLesson<S> answer) {
        var job = Job.flatMapGroups(answer.function())
                .keyedBy(answer.orderNumber())
                .encodedAs(
                        Encoders.STRING(),
                        Encoders.bean(ShopEvent.class),
                        answer.stateEncoder(),
                        Encoders.bean(OrderRow.class));
        var scenario = Scenario.of(
                        shop(1, ShopEvent.Type.ORDER, "order-17"), shop(2, ShopEvent.Type.PAYMENT, "pay/17/1"))
                .thenBatch(shop(3, ShopEvent.Type.PAYMENT, "pay/17/2"), shop(4, ShopEvent.Type.SHIPMENT, "17@dock-3"))
                .thenBatch(shop(5, ShopEvent.Type.ORDER, "order-17"));
        return chains(
                "One order, one chain. The shipment closes it.", inMemory().run(job, scenario), OrderRow::getChainId);
    }

    private static ShopEvent shop(int n, ShopEvent.Type type, String reference) {
        return new ShopEvent("e" + n, type, reference, Times.second(n));
    }

    private static <S> String idleChains(IdleTimeoutsLesson<S> answer) {
        var job = Job.mapGroups(answer.function(ofSeconds(10)))
                .keyedBy(Event::getKey)
                .encodedAs(
                        Encoders.STRING(),
                        Encoders.bean(Event.class),
                        answer.stateEncoder(),
                        Encoders.bean(ChainSummary.class))
                .processingTime();
        var scenario = Scenario.of(event("e1", "a", 0), event("e2", "a", 0))
                .thenWait(ofSeconds(6))
                .thenBatch(event("e3", "a", 6))
                .thenWait(ofSeconds(11))
                .thenBatch(event("e4", "a", 17));
        return chains("Timeout 10 s. Each event puts it off.", inMemory().run(job, scenario), ChainSummary::getChainId);
    }

    private static <S> StructuredJob<String, Event, S, ChainedEvent> operator(OrderedChainsLesson<S> answer) {
        return Job.flatMapGroups(answer.function(ofSeconds(10)))
                .encodedAs(
                        Encoders.STRING(),
                        Encoders.bean(Event.class),
                        answer.stateEncoder(),
                        Encoders.bean(ChainedEvent.class));
    }

    private static String ordered(StructuredJob<String, Event, ?, ChainedEvent> operator) {
        var scenario = Scenario.of(event("e1", "a", 20))
                .thenBatch(event("e2", "a", 10), event("e1", "a", 20))
                .thenBatch(event("e3", "a", 35))
                .thenBatch(event("e4", "b", 70));
        return chains(
                "Gap 10 s, lateness 20 s. Events wait for the watermark, and e1 is delivered twice.",
                inMemory().run(operator.keyedBy(Event::getKey).eventTime("at", ofSeconds(20)), scenario),
                ChainedEvent::getChainId);
    }

    private static <I, O> String chains(String caption, Trace<I, O> trace, Function<O, String> id) {
        List<String> ids = trace.output().stream().map(id).distinct().toList();
        return TracePicture.of(
                caption,
                trace,
                row -> row.toString()
                        .replace("chain " + id.apply(row), "chain " + (char) ('A' + ids.indexOf(id.apply(row)))));
    }

    private static String race(String caption, Step... steps) {
        return RacePicture.of(caption, new Transcript(List.of(steps)));
    }
}

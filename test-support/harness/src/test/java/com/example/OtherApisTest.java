package com.example;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.rules.TraceAssert.assertThat;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.local.LocalSpark;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collections;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function3;
import org.apache.spark.api.java.function.MapGroupsWithStateFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.ListState;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StatefulProcessor;
import org.apache.spark.sql.streaming.TTLConfig;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.streaming.TimerValues;
import org.apache.spark.streaming.State;
import org.apache.spark.streaming.StateSpec;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.collection.Iterator;

/** A job for each of the other four state APIs, with keys and state unlike the lessons'. */
@SuppressWarnings("deprecation") // DStreams.
class OtherApisTest {

    private static <I, O> Trace<I, O> onBothEngines(Job<I, O> job, Scenario<I> scenario) {
        Trace<I, O> trace = inMemory().run(job, scenario);
        assertThat(realSpark().run(job, scenario)).isTheSameAs(trace);
        return trace;
    }

    /** The highest reading of each sensor. A reading is the sensor's number and a temperature. */
    private static Job<double[], String> peaks() {
        return Job.<Integer, double[], Double, Double>updateStateByKey(
                        reading -> new Tuple2<>((int) reading[0], reading[1]),
                        (readings, peak) -> readings.isEmpty()
                                ? peak
                                : Optional.of(Math.max(Collections.max(readings), peak.orElse(-273.15))))
                .rowsAs(row -> row._1() + ": " + row._2());
    }

    @Test
    void updateStateByKey() {
        Scenario<double[]> scenario =
                Scenario.of(new double[] {7, 21.5}).thenRestart().thenBatch(new double[] {7, 19});

        assertThat(onBothEngines(peaks(), scenario)).emits("7: 21.5", "7: 21.5").holdsStateFor(7);
    }

    @Provide
    Arbitrary<Scenario<double[]>> readings() {
        return Scenarios.of(draft -> new double[] {draft.key().charAt(0), draft.roll()})
                .withRestarts()
                .arbitrary();
    }

    @Property(seed = "1")
    void aPeakDoesNotDependOnOrder(@ForAll("readings") Scenario<double[]> scenario) {
        assertThat(inMemory().run(peaks(), scenario)).obeys(Rules.orderWithinABatchChangesNothing());
    }

    @Test
    void mapWithState() {
        Function3<Character, Optional<Integer>, State<Integer>, String> stock = (item, change, level) -> {
            int now = (level.exists() ? level.get() : 0) + change.get();
            if (now == 0) {
                level.remove();
            } else {
                level.update(now);
            }
            return item + " has " + now;
        };
        Job<String, String> job = Job.mapWithState(
                (String move) -> new Tuple2<>(move.charAt(0), Integer.parseInt(move.substring(1))),
                StateSpec.function(stock));

        assertThat(onBothEngines(job, Scenario.of("x+2", "y+1").thenBatch("x-2")))
                .emits("x has 2", "y has 1", "x has 0")
                .holdsStateFor('y');
    }

    @Test
    void mapGroupsWithStateOnASessionOfOurOwn() throws IOException {
        MapGroupsWithStateFunction<Tuple2<Integer, Integer>, LocalDate, LocalDate, String> latestInMonth =
                (month, days, state) -> {
                    days.forEachRemaining(
                            day -> state.update(state.exists() && state.get().isAfter(day) ? state.get() : day));
                    return month + " " + state.get();
                };
        Job<LocalDate, String> job = Job.mapGroups(latestInMonth)
                .keyedBy(day -> new Tuple2<>(day.getYear(), day.getMonthValue()))
                .encodedAs(
                        Encoders.tuple(Encoders.INT(), Encoders.INT()),
                        Encoders.LOCALDATE(),
                        Encoders.LOCALDATE(),
                        Encoders.STRING());
        Scenario<LocalDate> scenario = Scenario.of(LocalDate.of(2026, 1, 9), LocalDate.of(2026, 2, 1))
                .thenReplay()
                .thenBatch(LocalDate.of(2026, 1, 3));

        LocalSpark.stop();
        try (SparkSession ours = SparkSession.builder()
                .master("local[1]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", "false")
                .config("spark.sql.shuffle.partitions", "3")
                .config("spark.sql.session.timeZone", "Asia/Kolkata")
                .create()) {
            assertThat(realSpark(ours).run(job, scenario))
                    .emits("(2026,1) 2026-01-09", "(2026,2) 2026-02-01", "(2026,1) 2026-01-09")
                    .isTheSameAs(inMemory().run(job, scenario));

            var onOurs = Job.flatMapGroups(new PriceDrops())
                    .keyedBy(Quote::getProduct)
                    .outputKeyedBy(alert -> alert.substring(0, alert.indexOf(' ')))
                    .wiredAs(quotes -> {
                        assertSame(ours, quotes.sparkSession());
                        return quotes.select("product").as(Encoders.STRING()).filter("product is null");
                    });
            Search.over(Scenarios.of(draft -> Quote.of(draft.key(), 10, draft.time()))
                            .upToBatches(1))
                    .using(realSpark(ours))
                    .schedules(1)
                    .onSpark(onOurs, 20, trace -> assertThat(trace).emits());
        }
    }

    /** Lets two calls of an account through in any minute. */
    static final class RateLimit extends StatefulProcessor<Long, Long, Boolean> {
        private transient ListState<Long> recent;

        @Override
        public void init(OutputMode outputMode, TimeMode timeMode) {
            recent = getHandle().getListState("recent", Encoders.LONG(), new TTLConfig(ofSeconds(60)));
        }

        @Override
        public Iterator<Boolean> handleInputRows(Long account, Iterator<Long> calls, TimerValues time) {
            return calls.map(call -> {
                boolean allowed = recent.get().size() < 2;
                if (allowed) {
                    recent.appendValue(call);
                }
                return allowed;
            });
        }
    }

    @Test
    void transformWithState() {
        Job<Long, Boolean> job =
                Job.transform(new RateLimit()).keyedBy(account -> account).processingTime();

        assertThat(onBothEngines(
                        job, Scenario.of(1L, 1L, 1L).thenWait(ofSeconds(60)).thenBatch(1L)))
                .emits(true, true, false, true);
    }
}

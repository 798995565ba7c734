package dev.statekit.bench;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;

import dev.statekit.bench.PlainExample.Click;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StatefulProcessor;
import org.apache.spark.sql.streaming.TTLConfig;
import org.apache.spark.sql.streaming.TimeMode;
import org.apache.spark.sql.streaming.TimerValues;
import org.apache.spark.sql.streaming.TwsTester;
import org.apache.spark.sql.streaming.ValueState;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/** The standard scenario through {@code transformWithState} with no timers, in memory and in Spark's {@link TwsTester}. */
final class ProcessorBenchmark {
    private static final int SCENARIOS = 100_000;

    @SuppressWarnings("NullAway.Init") // Spark calls init before anything else.
    static final class Count extends StatefulProcessor<String, Click, Long> {
        private static final long serialVersionUID = 1L;
        private static final Encoder<Long> LONG = Encoders.LONG();
        private transient ValueState<Long> count;

        @Override
        public void init(OutputMode outputMode, TimeMode timeMode) {
            count = getHandle().getValueState("count", LONG, TTLConfig.NONE());
        }

        @Override
        public Iterator<Long> handleInputRows(String user, Iterator<Click> clicks, TimerValues time) {
            long total = count.exists() ? count.get() : 0;
            List<Long> rows = new ArrayList<>();
            for (; clicks.hasNext(); clicks.next()) {
                rows.add(++total);
            }
            count.update(total);
            return CollectionConverters.asScala(rows.iterator());
        }
    }

    List<Comparison> run(Bench bench) throws Exception {
        double kit = bench.figuresOf(List.of("-Xmx1g"), ProcessorBenchmark.class, "kit")[0];
        double tester = bench.figuresOf(List.of("-Xmx1g"), ProcessorBenchmark.class, "tester")[0];
        return List.of(Comparison.atLeast(2, "`transformWithState` in memory, against `TwsTester`", kit, tester, "/s"));
    }

    public static void main(String[] side) throws Exception {
        List<List<Click>> batches = PlainExample.batches("");
        Job<Click, Long> job = Job.transform(new Count()).keyedBy(Click::getUser);
        Scenario<Click> scenario = Scenario.ofBatches(batches);
        IntSupplier rows = side[0].equals("kit")
                ? () -> inMemory().run(job, scenario).output().size()
                : () -> withTester(batches);
        Bench.print(SCENARIOS
                / Bench.median(
                        7,
                        () -> Bench.seconds(() -> {
                            for (int i = 0; i < SCENARIOS; i++) {
                                StandardJob.requireAll(rows.getAsInt());
                            }
                        })));
    }

    private static int withTester(List<List<Click>> batches) {
        TwsTester<String, Click, Long> tester = new TwsTester<>(
                new Count(),
                CollectionConverters.asScala(List.<Tuple2<String, Object>>of()).toList(),
                TimeMode.None(),
                OutputMode.Append(),
                Option.empty());
        int rows = 0;
        for (List<Click> batch : batches) {
            for (Map.Entry<String, List<Click>> group : batch.stream()
                    .collect(Collectors.groupingBy(Click::getUser))
                    .entrySet()) {
                rows += tester.test(
                                group.getKey(),
                                CollectionConverters.asScala(group.getValue()).toList())
                        .size();
            }
        }
        return rows;
    }
}

package dev.statekit.harness.dstreams;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.rules.TraceAssert;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Times;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.Function4;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.streaming.Durations;
import org.apache.spark.streaming.State;
import org.apache.spark.streaming.StateSpec;
import org.apache.spark.streaming.StreamingContext;
import org.apache.spark.streaming.Time;
import org.apache.spark.streaming.api.java.JavaStreamingContext;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

@SuppressWarnings("deprecation")
class DStreamEnginesTest {
    private static final PairFunction<String, String, Long> ONE = word -> new Tuple2<>(word, 1L);
    private static final Function2<List<Long>, Optional<Long>, Optional<Long>> ADD =
            (ones, total) -> Optional.of(total.orElse(0L) + ones.size());
    private static final List<Engine> ENGINES = List.of(inMemory(), realSpark());

    private static long hidden;

    @Test
    void totalsGoOnAfterARestartAndAReplay() {
        Scenario<String> scenario =
                Scenario.of("a", "a").thenRestart().thenBatch("a").thenReplay();
        for (Engine engine : ENGINES) {
            TraceAssert.assertThat(engine.run(Job.updateStateByKey(ONE, ADD), scenario))
                    .emits(new Tuple2<>("a", 2L), new Tuple2<>("a", 3L))
                    .holdsStateFor("a");
        }
    }

    @Test
    void aKeyTimesOutOnlyInATenthBatch() {
        Function4<Time, String, Optional<Long>, State<Long>, Optional<String>> function = (time, key, one, state) -> {
            if (state.isTimingOut()) {
                return Optional.of(key + " at " + Times.show(time.milliseconds()));
            }
            state.update(1L);
            return Optional.empty();
        };
        Job<String, String> job =
                Job.mapWithState(ONE, StateSpec.function(function).timeout(Durations.seconds(3)));
        for (Engine engine : ENGINES) {
            TraceAssert.assertThat(engine.run(job, idle(Scenario.of("a"), 9)))
                    .emits("a at 12:00:10")
                    .holdsStateFor();
        }
    }

    @Test
    void realSparkRunsAnyTransformationEvenAWindow() {
        Job<String, String> job = Job.<String, String, String>dstream()
                .wiredAs(words ->
                        words.window(Durations.seconds(2), Durations.seconds(2)).map(word -> word + "!"));
        Scenario<String> scenario =
                Scenario.of("a").thenRestart().thenBatch("b").thenBatch("c");

        TraceAssert.assertThat(realSpark().run(job, scenario)).emits("a!", "b!").holdsStateFor();
        assertThatThrownBy(() -> inMemory().run(job, scenario)).hasMessageContaining("only wiring");
    }

    @Test
    void aWaitIsRefusedWithTheReason() {
        for (Engine engine : ENGINES) {
            assertThatThrownBy(() -> engine.run(
                            Job.updateStateByKey(ONE, ADD), Scenario.of("a").thenWait(Duration.ofSeconds(3))))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("Write an empty batch for each interval");
        }
    }

    @Test
    void anEarlyRestartWithAnInitialStateIsRefusedBecauseSparkCannotDoIt() {
        Scenario<String> scenario = Scenario.of("a").thenRestart().thenBatch("a");
        for (Engine engine : ENGINES) {
            assertThatThrownBy(() -> engine.run(Job.updateStateByKey(ONE, ADD).startingFrom(Map.of("a", 1L)), scenario))
                    .hasMessageContaining("cannot restart before it has run 10 batches");
        }
        Job<String, Tuple2<String, Long>> unknownToTheHarness = Job.<String, String, Tuple2<String, Long>>dstream()
                .wiredAs(words -> words.mapToPair(ONE)
                        .updateStateByKey(
                                ADD,
                                new HashPartitioner(1),
                                new JavaSparkContext(words.context().sparkContext())
                                        .parallelizePairs(List.of(new Tuple2<>("a", 1L)))));
        assertThatThrownBy(() -> realSpark().run(unknownToTheHarness, scenario))
                .hasMessageContaining("lacks a SparkContext");
    }

    @Test
    void anExceptionInTheFunctionIsAViolation() {
        Function2<List<Long>, Optional<Long>, Optional<Long>> unwraps = (ones, total) -> Optional.of(total.get());
        for (Engine engine : ENGINES) {
            assertThatThrownBy(() -> engine.run(Job.updateStateByKey(ONE, unwraps), Scenario.of("a")))
                    .isInstanceOf(Violation.class)
                    .hasMessageContaining("The query must not stop");
        }
    }

    @Test
    void stateInAStaticFieldIsLostAndNamed() {
        Function4<Time, String, Optional<Long>, State<Long>, Optional<Long>> function =
                (time, key, one, state) -> Optional.of(++hidden);
        Job<String, Long> job = Job.mapWithState(ONE, StateSpec.function(function));
        Scenario<String> scenario = idle(Scenario.of("a"), 9).thenRestart().thenBatch("a");

        assertThatThrownBy(() -> Rules.<String, Long>restartsChangeNothing()
                        .check(inMemory().run(job, scenario)))
                .hasMessageContaining("DStreamEnginesTest.hidden")
                .hasMessageContaining("batches 2 to 9: nothing in, nothing out");
    }

    @Test
    void stateThatCannotBeSerializedFailsInMemoryAtOnce() {
        Function2<List<Long>, Optional<Object>, Optional<Object>> function = (ones, old) -> Optional.of(new Object());

        assertThatThrownBy(() -> inMemory().run(Job.updateStateByKey(ONE, function), Scenario.of("a")))
                .hasMessageContaining("does not implement Serializable");
    }

    @Test
    void aContextThatIsAlreadyStartedIsRefusedAndStopped() {
        Job<String, String> job = Job.<String, String, String>dstream().launchedBy(rig -> {
            JavaStreamingContext context = new JavaStreamingContext(rig.spark(), rig.interval());
            rig.sink(rig.source(context));
            context.start();
            return context;
        });

        assertThatThrownBy(() -> realSpark().run(job, Scenario.of("a"))).hasMessageContaining("without starting it");
        assertThat(StreamingContext.getActive().isEmpty()).isTrue();
    }

    private static Scenario<String> idle(Scenario<String> scenario, int batches) {
        return batches == 0 ? scenario : idle(scenario.thenBatch(), batches - 1);
    }
}

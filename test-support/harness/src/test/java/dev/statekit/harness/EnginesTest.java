package dev.statekit.harness;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.rules.TraceAssert.assertThat;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.MapGroupsWithStateFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.streaming.GroupState;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Worked examples of Spark's rules, with the results written out, on both engines. */
class EnginesTest {
    private static final Map<String, Long> HIDDEN = new HashMap<>();

    static Stream<Named<Engine>> engines() {
        return Stream.of(Named.of("in memory", inMemory()), Named.of("real Spark", realSpark()));
    }

    static StructuredJob<String, Ping, Long, String> job(
            MapGroupsWithStateFunction<String, Ping, Long, String> function) {
        return Job.mapGroups(function)
                .keyedBy(Ping::getKey)
                .outputKeyedBy(row -> row.split("[= ]", -1)[0])
                .encodedAs(Encoders.STRING(), Encoders.bean(Ping.class), Encoders.LONG(), Encoders.STRING());
    }

    /** Counts each key's events; a key times out ten seconds after its latest batch, by the clock that the job has. */
    static StructuredJob<String, Ping, Long, String> counts(boolean eventTime) {
        var job = job((key, pings, state) -> {
            if (state.hasTimedOut()) {
                state.remove();
                return key + " closed";
            }
            long count = state.exists() ? state.get() : 0;
            long newest = 0;
            for (; pings.hasNext(); count++) {
                newest = Math.max(newest, pings.next().millis());
            }
            state.update(count);
            if (eventTime) {
                state.setTimeoutTimestamp(newest + 10_000);
            } else {
                state.setTimeoutDuration(10_000);
            }
            return key + "=" + count;
        });
        return eventTime ? job.eventTime("at", ZERO) : job.processingTime();
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aRowOnTheWatermarkIsDroppedAndOneMillisecondLaterIsKept(Engine engine) {
        Trace<Ping, String> trace =
                engine.run(counts(true), Scenario.of(Ping.at("a", 5)).thenBatch(Ping.at("b", 5), Ping.at("c", 5.001)));

        assertThat(trace).emits("a=1", "c=1");
        assertThat(trace.batches().get(2).late()).containsExactly(Ping.at("b", 5));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aTimeoutFiresOnlyAboveItsTime(Engine engine) {
        Scenario<Ping> onIt = Scenario.of(Ping.at("a", 0), Ping.at("b", 0.001), Ping.at("c", 10.001));

        assertThat(engine.run(counts(true), onIt))
                .emits("a=1", "b=1", "c=1", "a closed")
                .holdsStateFor("b", "c");
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aBusyStreamAdmitsARowBehindTheWatermark(Engine engine) {
        Scenario<Ping> scenario = Scenario.of(Ping.at("b", 100)).thenBatch(Ping.at("a", 20));

        assertThat(engine.run(counts(true), scenario)).emits("b=1");
        assertThatThrownBy(() -> engine.run(counts(true), scenario.withoutIdleBatches()))
                .isInstanceOf(Violation.class)
                .hasMessageContainingAll(
                        "at EnginesTest.java:", "Timeout timestamp", "--> the next batch stops the query");
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aQueryThatHasJustRestartedRunsNoIdleBatch(Engine engine) {
        Scenario<Ping> start = Scenario.of(Ping.at("a", 0));

        assertThat(engine.run(counts(false), start.thenWait(ofSeconds(10)).thenWait(ofMillis(1))))
                .emits("a=1", "a closed");
        assertThat(engine.run(counts(false), start.thenRestart().thenWait(ofSeconds(60))))
                .emits("a=1");
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aReplayStartsFromTheStateBeforeItsBatch(Engine engine) {
        Trace<Ping, String> trace = engine.run(
                counts(false).startingFrom(Map.of("a", 10L)),
                Scenario.of(Ping.at("a", 0))
                        .thenReplay()
                        .thenBatch(Ping.at("a", 1))
                        .thenReplay());

        assertThat(trace.batches()).flatMap(batch -> batch.output()).containsExactly("a=11", "a=11", "a=12", "a=12");
        assertThat(trace).emits("a=11", "a=12");
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aRestartLosesStaticFields(Engine engine) {
        var job = job((key, pings, state) -> key + "=" + HIDDEN.merge(key, 1L, Long::sum));

        assertThat(engine.run(
                        job,
                        Scenario.of(Ping.at("a", 0))
                                .thenBatch(Ping.at("a", 1))
                                .thenRestart()
                                .thenBatch(Ping.at("a", 2))))
                .emits("a=1", "a=2", "a=1");
        assertThat(job.definition().suspects()).singleElement().asString().contains("EnginesTest.HIDDEN");
    }

    @ParameterizedTest
    @MethodSource("engines")
    void eachBatchGetsAFunctionThatRemembersNothing(Engine engine) {
        List<String> seen = new ArrayList<>();
        var captures = job((key, pings, state) -> key + "=" + seen.add(key) + seen.size());
        var hasField = job(new CountsCalls());
        Scenario<Ping> twice = Scenario.of(Ping.at("a", 0)).thenBatch(Ping.at("a", 1));

        assertThat(engine.run(captures, twice)).emits("a=true1", "a=true1");
        assertThat(engine.run(hasField, twice)).emits("a=8", "a=8");
    }

    private static final class CountsCalls implements MapGroupsWithStateFunction<String, Ping, Long, String> {
        private int calls = 7;

        @Override
        public String call(String key, Iterator<Ping> pings, GroupState<Long> state) {
            return key + "=" + ++calls;
        }
    }

    @Test
    void scenariosThatShareAKeyOrDifferInWatermarkStillGetTheirOwnTraces() {
        List<Scenario<Ping>> scenarios = List.of(
                Scenario.of(Ping.at("a", 1)),
                Scenario.of(Ping.at("a", 1), Ping.at("a", 0)),
                Scenario.of(Ping.at("b", 1)),
                Scenario.of(Ping.at("c", 100)));
        List<Trace<Ping, String>> traces = new ArrayList<>();

        realSpark().runPacked(counts(true), scenarios, traces::add);

        assertThat(traces).extracting(Trace::scenario).containsExactlyInAnyOrderElementsOf(scenarios);
        traces.forEach(trace -> assertThat(trace).isTheSameAs(inMemory().run(counts(true), trace.scenario())));
    }

    @Test
    void aPackThatCrashesIsNarrowedToTheScenarioAtFault() {
        var job = job((key, pings, state) -> key + "=" + 1 / (key.equals("c") ? 0 : 1));
        List<Scenario<Ping>> scenarios = Stream.of("a", "b", "c", "d")
                .map(key -> Scenario.of(Ping.at(key, 0)))
                .toList();

        assertThatThrownBy(() -> realSpark().runPacked(job, scenarios, trace -> {}))
                .isInstanceOfSatisfying(
                        Violation.class,
                        found -> assertThat(found.trace().scenario()).isEqualTo(scenarios.get(2)));
    }
}

package dev.statekit.harness;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.Timeouts;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.List;
import java.util.function.BiPredicate;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.api.Test;

@StatisticsReport(onFailureOnly = true)
class GeneratorsTest {
    private static final long BOUNDARY = AwkwardFunction.SPAN;
    private static final Scenarios<Ping> ON_TIME = Scenarios.of(Ping::of)
            .lateness(ofSeconds(3))
            .around(ofSeconds(4))
            .withRedeliveries()
            .withRestarts()
            .withReplays()
            .withBusyStreams();
    private static final Job<Ping, String> JOB = Job.flatMapGroups(new AwkwardFunction(Timeouts.EVENT_TIME, true))
            .keyedBy(Ping::getKey)
            .eventTime("at", ofSeconds(3));

    @Test
    void aSearchOfNothingCannotPass() {
        Search<Ping> search = Search.over(ON_TIME);
        assertThatThrownBy(() -> search.inMemory(JOB, 0, trace -> {})).hasMessageContaining("at least one");
        assertThatThrownBy(() -> search.onSpark(JOB, 0, trace -> {})).hasMessageContaining("at least one");
    }

    @Provide
    Arbitrary<Scenario<Ping>> onTime() {
        return ON_TIME.arbitrary();
    }

    @Provide
    Arbitrary<Scenario<Ping>> anything() {
        return ON_TIME.withLateRows().arbitrary();
    }

    @Property(seed = "1", tries = 2000)
    void aRunHoldsEveryHardCase(@ForAll("anything") Scenario<Ping> scenario) {
        Trace<Ping, String> trace = inMemory().run(JOB, scenario);
        List<BatchTrace<Ping, String>> batches = trace.batches();
        List<Ping> events = scenario.events();

        cover("timeout", trace.output().stream().anyMatch(row -> row.contains("timedOut true")));
        cover("late row", batches.stream().anyMatch(batch -> !batch.late().isEmpty()));
        cover(
                "row behind the watermark",
                batches.stream().anyMatch(b -> b.admitted().stream().anyMatch(p -> p.millis() < b.watermark())));
        cover("replay", batches.stream().anyMatch(batch -> batch.kind() == BatchTrace.Kind.REPLAY));
        cover(
                "restart with live state",
                batches.stream()
                        .anyMatch(batch -> !batch.state().isEmpty()
                                && batch.step() + 2 < scenario.steps().size()
                                && scenario.steps().get(batch.step() + 1) instanceof Step.Restart));
        cover("redelivery", events.stream().distinct().count() < events.size());
        cover("empty batch", scenario.steps().contains(new Step.Batch<Ping>(List.of())));
        cover("tie", anyPair(events, (a, b) -> a.millis() == b.millis() && !a.equals(b)));
        for (long offset : new long[] {-1, 0, 1}) {
            cover("boundary " + offset, anyPair(events, (a, b) -> a.millis() - b.millis() == BOUNDARY + offset));
        }
    }

    @Property(seed = "1", tries = 2000)
    void noRowIsLateUnlessAskedFor(@ForAll("onTime") Scenario<Ping> scenario) {
        assertThat(inMemory().run(JOB, scenario).batches())
                .allMatch(batch -> batch.late().isEmpty());
    }

    @Example
    void aFailureShrinksToTheLeastThatShowsIt() {
        for (long seed = 0; seed < 20; seed++) {
            Search<Ping> search = Search.over(ON_TIME.withLateRows()).seed(seed);

            Violation smallest = catchThrowableOfType(
                    Violation.class,
                    () -> search.inMemory(JOB, 1000, trace -> {
                        if (anyPair(trace.scenario().events(), (a, b) -> a.millis() - b.millis() > 2000)) {
                            throw Violation.of("A key's events are close together.", trace);
                        }
                    }));

            assertThat(smallest.trace().scenario().toString())
                    .matches("\\[e[12] a@12:00:0[03] action 0, e[12] a@12:00:0[03] action 0]");
        }
    }

    @Example
    void aSeedGivesTheSameScenarios() {
        assertThat(ON_TIME.pack(50, 7)).isEqualTo(ON_TIME.pack(50, 7)).isNotEqualTo(ON_TIME.pack(50, 8));
    }

    @Example
    void aScenarioPrintsAsJava() {
        Scenario<Ping> scenario = Scenario.of(Ping.at("a\"", 1))
                .thenWait(ofSeconds(2))
                .thenRestart()
                .thenReplay()
                .withoutIdleBatches();

        assertThat(scenario.toJava()).isEqualTo("""
                dev.statekit.harness.scenario.Scenario.<dev.statekit.harness.Ping>empty()
                    .thenBatch(new dev.statekit.harness.Ping("a\\"", "a\\"1.0", java.time.Instant.parse("2026-03-02T12:00:01Z"), 0))
                    .thenWait(java.time.Duration.parse("PT2S"))
                    .thenRestart()
                    .thenReplay()
                    .withoutIdleBatches()""");
    }

    private static boolean anyPair(List<Ping> events, BiPredicate<Ping, Ping> test) {
        return events.stream()
                .anyMatch(a -> events.stream().anyMatch(b -> a.getKey().equals(b.getKey()) && test.test(a, b)));
    }

    private static void cover(String label, boolean held) {
        Statistics.label(label)
                .collect(held)
                .coverage(checker -> checker.check(true).percentage(share -> share > 5));
    }
}

package dev.statekit.harness;

import static dev.statekit.harness.EnginesTest.counts;
import static dev.statekit.harness.EnginesTest.job;
import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.rules.TraceAssert;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Each rule and assertion both passes and fails. The lessons' known mistakes try the rest of them. */
class RulesTest {
    private static final Scenario<Ping> TWICE = Scenario.of(Ping.at("a", 0)).thenBatch(Ping.at("a", 1));

    private static void breaks(Rule<Ping, String> rule, Job<Ping, String> job, Scenario<Ping> scenario, String words) {
        assertThatThrownBy(() -> rule.check(inMemory().run(job, scenario)))
                .isInstanceOf(Violation.class)
                .hasMessageContaining(words);
    }

    @Test
    void aReplayMustRepeatItsBatch() {
        Rules.<Ping, String>replaysChangeNothing().check(inMemory().run(counts(true), TWICE.thenReplay()));
        breaks(
                Rules.replaysChangeNothing(),
                job((key, pings, state) -> UUID.randomUUID().toString()),
                TWICE.thenReplay(),
                "--> batch 1 again");
    }

    @Test
    void arrivalOrderMustChangeNothing() {
        Rule<Ping, String> rule = Rules.arrivalOrderChangesNothing(Scenario.of(Ping.at("z", 100)));

        rule.check(inMemory().run(counts(true), Scenario.of(Ping.at("a", 0), Ping.at("b", 1))));
        breaks(rule, counts(true), TWICE, "Compared with this run");
    }

    @Test
    void nothingMayComeOutTwice() {
        Rules.<Ping, String>nothingIsEmittedTwice(row -> row).check(inMemory().run(counts(true), TWICE.thenReplay()));
        breaks(Rules.nothingIsEmittedTwice(row -> row.charAt(0)), counts(true), TWICE, "a came out a second time");
    }

    @Test
    void idleStateMustGo() {
        Scenario<Ping> scenario = TWICE.thenWait(ofSeconds(6)).thenWait(ofSeconds(6));

        Rules.<Ping, String>idleStateIsEvicted(ofSeconds(10)).check(inMemory().run(counts(false), scenario));
        breaks(Rules.idleStateIsEvicted(ofSeconds(5)), counts(false), scenario, "Key a was last seen at 12:00:00");
    }

    @Test
    void assertionsFailWithTheTimeline() {
        Trace<Ping, String> trace = inMemory().run(counts(true), TWICE);
        Trace<Ping, String> other = inMemory().run(counts(true), TWICE.withoutIdleBatches());

        TraceAssert.assertThat(trace).emitsTheSameAs(other);
        assertThatThrownBy(() -> TraceAssert.assertThat(trace).emits("a=1"))
                .hasMessageContainingAll("Actual    a=1", "thenBatch(new dev.statekit.harness.Ping(");
        assertThatThrownBy(() -> TraceAssert.assertThat(trace).holdsStateFor())
                .hasMessageContaining("Expected  nothing");
        assertThatThrownBy(() -> TraceAssert.assertThat(trace).isTheSameAs(other))
                .hasMessageContaining("the same trace");
    }
}

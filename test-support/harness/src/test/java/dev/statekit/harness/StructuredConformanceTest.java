package dev.statekit.harness;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.harness.AwkwardFunction.Tally;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.job.StructuredJob;
import dev.statekit.harness.job.Timeouts;
import dev.statekit.harness.rules.TraceAssert;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.apache.spark.api.java.function.MapGroupsWithStateFunction;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The two engines give equal traces. Each scenario runs packed on Spark and alone in memory, so packing is on trial too. */
class StructuredConformanceTest {
    private static final Duration LATENESS = Duration.ofSeconds(3);

    @Test
    void groupStateAgreesOnTwoThousandScenarios() {
        agree(groupJobs(), 20, 100, 1);
    }

    @Test
    void transformWithStateAgreesOnTwoThousandScenarios() {
        agree(processorJobs(), 16, 125, 1);
    }

    @Test
    @Tag("soak")
    void groupStateAgreesOnAHundredThousandScenarios() {
        agree(groupJobs(), 200, 500, 2);
    }

    @Test
    @Tag("soak")
    void transformWithStateAgreesOnAHundredThousandScenarios() {
        agree(processorJobs(), 125, 800, 2);
    }

    private static List<Job<Ping, String>> groupJobs() {
        List<Job<Ping, String>> jobs = new ArrayList<>();
        for (Timeouts mode : Timeouts.values()) {
            AwkwardFunction timed = new AwkwardFunction(mode, true);
            AwkwardFunction plain = new AwkwardFunction(mode, mode == Timeouts.EVENT_TIME);
            MapGroupsWithStateFunction<String, Ping, Tally, String> oneRow =
                    (key, pings, state) -> plain.call(key, pings, state).next();
            jobs.add(timed(Job.flatMapGroups(plain), mode, plain.hasWatermark()));
            jobs.add(timed(Job.flatMapGroups(timed), mode, true)
                    .startingFrom(key -> initial(key).map(Tally::of)));
            jobs.add(timed(Job.mapGroups(oneRow), mode, plain.hasWatermark())
                    .encodedAs(
                            Encoders.STRING(), Encoders.bean(Ping.class), Encoders.bean(Tally.class), Encoders.STRING())
                    .startingFrom(key -> initial(key).map(Tally::of)));
        }
        return jobs;
    }

    private static List<Job<Ping, String>> processorJobs() {
        return List.of(
                timed(Job.transform(new AwkwardProcessor(true)), Timeouts.PROCESSING_TIME, false),
                timed(Job.transform(new AwkwardProcessor(false)), Timeouts.EVENT_TIME, true),
                timed(Job.transform(new AwkwardProcessor(false)), Timeouts.NONE, false),
                timed(Job.transform(new AwkwardProcessor(false)), Timeouts.PROCESSING_TIME, false),
                timed(Job.transform(new AwkwardProcessor(true)), Timeouts.PROCESSING_TIME, true)
                        .startingFrom(StructuredConformanceTest::initial),
                timed(Job.transform(new AwkwardProcessor(false)), Timeouts.EVENT_TIME, true)
                        .startingFrom(StructuredConformanceTest::initial),
                timed(Job.transform(new AwkwardProcessor(false)), Timeouts.NONE, true)
                        .startingFrom(StructuredConformanceTest::initial));
    }

    private static Optional<Long> initial(String key) {
        return Optional.of((long) Math.abs(key.hashCode() % 1000)).filter(seed -> seed % 3 != 0);
    }

    private static <S> StructuredJob<String, Ping, S, String> timed(
            StructuredJob<String, Ping, S, String> job, Timeouts mode, boolean watermark) {
        return (watermark ? job.eventTime("at", LATENESS) : job)
                .timeouts(mode)
                .keyedBy(Ping::getKey)
                .outputKeyedBy(row -> row.substring(0, row.indexOf(' ')))
                .labelled(mode.name());
    }

    private static void agree(List<Job<Ping, String>> jobs, int packs, int size, long seed) {
        Scenarios<Ping> scenarios = Scenarios.of(Ping::of)
                .keys(Text.WORDS)
                .lateness(LATENESS)
                .around(Duration.ofMillis(AwkwardFunction.SPAN))
                .withRedeliveries()
                .withLateRows()
                .withRestarts()
                .withReplays()
                .withClockMoves()
                .withBusyStreams();
        SplittableRandom seeds = new SplittableRandom(seed);
        TreeSet<String> seen = new TreeSet<>();
        int[] compared = {0};
        for (int pack = 0; pack < packs; pack++) {
            Job<Ping, String> job = jobs.get(pack % jobs.size());
            realSpark().runPacked(job, scenarios.pack(size, seeds.nextLong()), onSpark -> {
                TraceAssert.assertThat(inMemory().run(job, onSpark.scenario())).isTheSameAs(onSpark);
                note(onSpark, seen);
                compared[0]++;
            });
        }
        assertThat(compared[0]).isEqualTo(packs * size);
        assertThat(seen)
                .contains("IDLE", "REPLAY", "restart", "late", "busy", "EVENT_TIME fired", "PROCESSING_TIME fired");
    }

    private static void note(Trace<Ping, String> trace, Set<String> seen) {
        for (BatchTrace<Ping, String> batch : trace.batches()) {
            seen.add(batch.kind().name());
            seen.add(batch.late().isEmpty() ? "on time" : "late");
            if (batch.output().stream().anyMatch(row -> row.contains("timedOut true") || row.contains(" timer "))) {
                seen.add(trace.job().definition().label.split(",", -1)[0] + " fired");
            }
        }
        seen.add(trace.scenario().steps().contains(new Step.Restart<Ping>()) ? "restart" : "no restart");
        seen.add(trace.scenario().idleBatches() ? "idle" : "busy");
    }
}

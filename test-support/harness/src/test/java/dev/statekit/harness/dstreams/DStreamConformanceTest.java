package dev.statekit.harness.dstreams;

import static dev.statekit.harness.memory.InMemoryEngine.inMemory;
import static dev.statekit.harness.spark.SparkEngine.realSpark;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.harness.dstreams.AwkwardJobs.Move;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.job.DStreamJob;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.rules.TraceAssert;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Both engines must give the same trace. A disagreement is a bug in the harness. */
class DStreamConformanceTest {
    private static final int VARIANTS = 8;

    private final Map<String, Integer> seen = new TreeMap<>();

    @Test
    void theEnginesAgreeOnTwoThousandScenarios() {
        agree(VARIANTS, 250, 1);
    }

    /** {@code -Dpacks=16} makes it shorter, and {@code -Dseed=N} different. */
    @Test
    @Tag("soak")
    void theEnginesAgreeOnAHundredThousandScenarios() {
        agree(Integer.getInteger("packs", 80), 1250, Long.getLong("seed", 2));
    }

    private void agree(int packs, int size, long seed) {
        Random random = new Random(seed);
        for (int n = 0; n < packs; n++) {
            int variant = n % VARIANTS;
            Duration interval = Duration.ofMillis(List.of(1000, 700, 2500).get(n % 3));
            long timeout = interval.toMillis() * (1 + random.nextInt(6)) + random.nextInt(3) - 1;
            DStreamJob<String, Move, ?, ?> job = switch (variant) {
                case 0, 4 -> AwkwardJobs.history();
                case 1 -> AwkwardJobs.counts(interval.toMillis() * (1 + random.nextInt(6)));
                case 2 -> AwkwardJobs.snapshots(timeout);
                case 3 -> AwkwardJobs.counts(0);
                case 5 ->
                    AwkwardJobs.history()
                            .startingFrom(key -> AwkwardJobs.someKeys(key).map(sum -> new ArrayList<>(List.of(sum))));
                case 6 -> AwkwardJobs.counts(timeout).startingFrom(AwkwardJobs::someKeys);
                default -> AwkwardJobs.snapshots(timeout).startingFrom(AwkwardJobs::someKeys);
            };
            // With an initial state, no restart can come before the first checkpoint.
            int unbroken = variant >= 5 ? job.definition().operator.batchesPerCheckpoint(interval) : 0;
            int atLeast = variant == 1 || variant == 4 || variant == 6 ? 21 : variant == 3 ? 1 : unbroken + 2;
            compare(
                    job.every(interval),
                    pack(size, atLeast, Math.max(atLeast + 8, n < VARIANTS ? 14 : 32), unbroken, random));
        }
        System.out.println("DStream conformance: " + seen);
        assertThat(seen)
                .containsEntry("scenarios", packs * size)
                .containsKeys("over 20 batches", "a timeout", "a replay with state", "a restart", "a key left state");
    }

    private static List<Scenario<Move>> pack(int size, int atLeast, int atMost, int unbroken, Random random) {
        Scenarios<Move> scenarios =
                AwkwardJobs.scenarios().upToBatches(atMost).withRestarts().withReplays();
        long seed;
        List<Step<Move>> steps;
        do {
            seed = random.nextLong();
            steps = thinned(scenarios.pack(1, seed).get(0), unbroken).steps();
        } while (steps.stream().filter(Step.Batch.class::isInstance).count() < atLeast
                || steps.stream().allMatch(Step.Batch.class::isInstance));
        return scenarios.pack(size, seed).stream()
                .map(each -> thinned(each, unbroken))
                .toList();
    }

    /** Keeps a recovery in every few batches, as each costs up to ten batches on Spark. */
    private static Scenario<Move> thinned(Scenario<Move> scenario, int unbroken) {
        List<Step<Move>> steps = new ArrayList<>();
        int batches = 0;
        int next = unbroken;
        for (Step<Move> step : scenario.steps()) {
            if (step instanceof Step.Batch) {
                batches++;
                steps.add(step);
            } else if (batches >= next) {
                next = batches + 5;
                steps.add(step);
            }
        }
        return scenario.withSteps(steps);
    }

    private <O> void compare(Job<Move, O> job, List<Scenario<Move>> pack) {
        realSpark().runPacked(job, pack, real -> {
            TraceAssert.assertThat(inMemory().run(job, real.scenario())).isTheSameAs(real);
            List<BatchTrace<Move, O>> batches = real.batches();
            note("scenarios", true);
            note("over 20 batches", real.committed().size() > 20);
            note(
                    "a timeout",
                    real.output().stream().anyMatch(row -> row instanceof String text && text.endsWith("timed out")));
            note("a restart", real.scenario().steps().contains(new Step.Restart<Move>()));
            note(
                    "a replay with state",
                    batches.stream()
                            .anyMatch(batch -> batch.kind() == BatchTrace.Kind.REPLAY
                                    && !batch.state().isEmpty()));
            note(
                    "a key left state",
                    IntStream.range(1, batches.size())
                            .anyMatch(i -> batches.get(i).state().size()
                                    < batches.get(i - 1).state().size()));
        });
    }

    private void note(String what, boolean happened) {
        if (happened) {
            seen.merge(what, 1, Integer::sum);
        }
    }
}

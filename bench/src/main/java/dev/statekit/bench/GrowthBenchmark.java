package dev.statekit.bench;

import dev.statekit.bench.PlainExample.Click;
import dev.statekit.harness.memory.InMemoryEngine;
import dev.statekit.harness.scenario.Scenario;
import java.util.List;
import java.util.stream.IntStream;

/** The in-memory engine on a scenario of ten times the length, against the shorter one. */
final class GrowthBenchmark {

    private static final int BATCHES = 2000;

    List<Comparison> run(Bench bench) throws Exception {
        double[] engine = bench.figuresOf(List.of("-Xms1g", "-Xmx1g", "-XX:+UseParallelGC"), GrowthBenchmark.class);
        return List.of(Comparison.atMost(
                11, "In memory, one scenario of 20,000 batches against 2,000", engine[2], engine[1], "s"));
    }

    /** Ten clicks a batch, from users who come and go. The first size only warms the JVM up. */
    public static void main(String[] arguments) throws Exception {
        for (int batches : new int[] {10 * BATCHES, BATCHES, 10 * BATCHES}) {
            Scenario<Click> scenario = Scenario.ofBatches(IntStream.range(0, batches)
                    .mapToObj(batch -> IntStream.range(0, 10)
                            .mapToObj(n -> PlainExample.click("u" + (batch + n), Scenario.START.plusSeconds(batch)))
                            .toList())
                    .toList());
            double seconds = Bench.median(
                    9, () -> Bench.seconds(() -> InMemoryEngine.inMemory().run(StandardJob.job(), scenario)));
            Bench.print(seconds);
        }
    }
}

package dev.statekit.workshop.bench;

import dev.statekit.harness.memory.InMemoryEngine;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.workshop.ChildJvm;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.bench.PlainExample.Click;
import java.io.BufferedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Ten times the input, against the same code on the smaller one. */
final class GrowthBenchmark implements Benchmark {
    private static final int ROWS = 300_000;
    private static final int BATCHES = 2000;

    @Override
    public String name() {
        return "growth";
    }

    @Override
    public List<Comparison> run(Bench bench) throws Exception {
        double[] engine = bench.figuresOf(List.of("-Xms1g", "-Xmx1g", "-XX:+UseParallelGC"), GrowthBenchmark.class);
        return List.of(
                Comparison.atMost(
                        11,
                        "`kit run chain-ids`, 3 million rows against 300,000",
                        chainIds(bench, 10 * ROWS),
                        chainIds(bench, ROWS),
                        "s"),
                Comparison.atMost(
                        11, "In memory, one scenario of 20,000 batches against 2,000", engine[2], engine[1], "s"));
    }

    private static double chainIds(Bench bench, int rows) throws Exception {
        Path folder = bench.folder("log");
        Random random = new Random(1);
        try (BufferedWriter out = Files.newBufferedWriter(folder.resolve("in.csv"))) {
            out.write("user,at\n");
            for (int row = 0; row < rows; row++) {
                out.write("u" + random.nextInt(rows / 20) + "," + (1_700_000_000_000L + random.nextLong(rows * 100L))
                        + "\n");
            }
        }
        String[] arguments = "run chain-ids --input in.csv --key user --time at --gap 30m --out out.csv".split(" ", -1);
        ProcessBuilder kit =
                ChildJvm.of(bench.workspace(), List.of("-Xmx2g", "-XX:+UseParallelGC"), Kit.class, arguments);
        return Bench.seconds(() -> bench.run(kit.directory(folder.toFile()), 0));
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

package dev.statekit.bench;

import dev.statekit.workshop.Kit;
import dev.statekit.workshop.command.ChildJvm;
import java.io.BufferedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * A job of {@code kit run} on ten times the input, against itself on the smaller one.
 *
 * @param options where {@code ROWS} stands for the input's size
 */
record JobGrowthBenchmark(String job, int rows, String options) {
    static final List<JobGrowthBenchmark> ALL = List.of(
            new JobGrowthBenchmark("word-count", 100_000, "--checkpoint checkpoint --out out"),
            new JobGrowthBenchmark("chain-ids", 300_000, "--input in.csv --key user --time at --gap 30m --out out.csv"),
            new JobGrowthBenchmark(
                    "sequence", 200_000, "--input in.csv --table table --batch all --order-by at --out out.csv"),
            new JobGrowthBenchmark(
                    "pipeline", 50_000, "--generate ROWS --once --topic t --table table --checkpoint checkpoint"));

    List<Comparison> run(Bench bench) throws Exception {
        String measure = String.format(Locale.ROOT, "`kit run %s`, %,d rows against %,d", job, 10 * rows, rows);
        return List.of(Comparison.atMost(11, measure, seconds(bench, 10 * rows), seconds(bench, rows), "s"));
    }

    /** The same file is the word count's standard input. */
    private double seconds(Bench bench, int size) throws Exception {
        Path folder = bench.folder(job);
        Path input = folder.resolve("in.csv");
        Random random = new Random(1);
        try (BufferedWriter out = Files.newBufferedWriter(input)) {
            out.write("user,at\n");
            for (int row = 0; row < size; row++) {
                out.write("u" + random.nextInt(size / 20) + "," + (1_700_000_000_000L + random.nextLong(size * 100L))
                        + "\n");
            }
        }
        String[] arguments = ("run " + job + " " + options.replace("ROWS", Integer.toString(size))).split(" ", -1);
        ProcessBuilder kit =
                ChildJvm.of(bench.workspace(), List.of("-Xmx2g", "-XX:+UseParallelGC"), Kit.class, arguments);
        return Bench.seconds(() -> bench.run(kit.directory(folder.toFile()).redirectInput(input.toFile()), 0));
    }
}

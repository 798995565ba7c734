package dev.statekit.bench;

import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.command.ChildJvm;
import java.util.List;

/** The commands that only look things up, beside a JVM that starts on the same class path and does nothing. */
final class StartUpBenchmark {
    private static final int RUNS = 9;

    List<Comparison> run(Bench bench) throws Exception {
        double bare = seconds(bench, StartUpBenchmark.class);
        return List.of(
                Comparison.atMost(
                        2, "`kit list`, against a JVM that does nothing", seconds(bench, Kit.class, "list"), bare, "s"),
                Comparison.atMost(2, "`kit hint`, the same", seconds(bench, Kit.class, "hint", "06"), bare, "s"));
    }

    private static double seconds(Bench bench, Class<?> main, String... arguments) throws Exception {
        Workspace copy = bench.copy();
        ProcessBuilder command = ChildJvm.of(copy, ChildJvm.quickStart(copy), main, arguments);
        return Bench.median(RUNS, () -> Bench.seconds(() -> bench.run(command, 0)));
    }

    public static void main(String[] arguments) {}
}

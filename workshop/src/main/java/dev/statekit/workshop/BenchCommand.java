package dev.statekit.workshop;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.workshop.command.ChildJvm;
import dev.statekit.workshop.command.KitCommand;
import dev.statekit.workshop.command.Maven;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kit bench}: builds the {@code bench} module, and runs it in a JVM of its own. */
@Command(name = "bench", description = "Measures each figure beside its baseline, and prints the ratios.")
final class BenchCommand extends KitCommand {
    @Parameters(paramLabel = "NAME", description = "Runs only the benchmarks whose names start like this.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--repeats",
            paramLabel = "N",
            description = "Takes the median of N cold runs. Default: ${DEFAULT-VALUE}.")
    int repeats = 3;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path root = workspace().root();
        if (Files.notExists(root.resolve("bench/pom.xml"))) {
            throw new BadInput("This copy of the course has no benchmarks. They are in the instructor's copy.");
        }
        if (repeats < 1) {
            throw new BadInput("--repeats must be 1 or more.");
        }
        err().println("Building the benchmarks.");
        Process build = Maven.in(root, "-q", "-Pbench", "-pl", "bench", "compile")
                .redirectErrorStream(true)
                .start();
        build.inputReader().lines().forEach(err()::println);
        if (build.waitFor() != 0) {
            return FAULT;
        }
        ProcessBuilder bench = ChildJvm.of(
                workspace(), List.of("-XX:+UseParallelGC"), "dev.statekit.bench.Benchmarks", Integer.toString(repeats));
        bench.command().addAll(names);
        bench.environment()
                .merge("CLASSPATH", File.pathSeparator + root.resolve("bench/target/classes"), String::concat);
        int exitCode = bench.inheritIO().start().waitFor();
        return exitCode == DONE || exitCode == BAD_INPUT ? exitCode : FAULT;
    }
}

package dev.statekit.workshop.bench;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.KitCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kit bench}. */
@Command(name = "bench", description = "Measures each figure beside its baseline, and prints the ratios.")
public final class BenchCommand extends KitCommand {
    @Parameters(paramLabel = "NAME", description = "Runs only the benchmarks whose names start like this.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--repeats",
            paramLabel = "N",
            description = "Takes the median of N cold runs. Default: ${DEFAULT-VALUE}.")
    int repeats = 3;

    private static List<Benchmark> all() {
        List<Benchmark> all = new ArrayList<>();
        all.add(new EngineBenchmark());
        all.add(new DStreamBenchmark());
        all.add(new IdleKeysBenchmark());
        all.add(new ProcessorBenchmark());
        all.add(new ChainBenchmark());
        all.add(new GrowthBenchmark());
        all.addAll(JobGrowthBenchmark.ALL);
        all.add(SequenceBenchmark.SPEED);
        all.add(SequenceBenchmark.GROWTH);
        all.addAll(ColdTestBenchmark.forEachLesson());
        all.add(new WatchBenchmark(false));
        all.add(new WatchBenchmark(true));
        all.add(new StartUpBenchmark());
        all.add(new GradingBenchmark(false));
        all.add(new GradingBenchmark(true));
        return all;
    }

    @Override
    public Integer call() throws Exception {
        List<String> known = all().stream().map(Benchmark::name).toList();
        for (String name : names) {
            if (known.stream().noneMatch(each -> each.startsWith(name))) {
                throw new BadInput("There is no benchmark " + name + ". There are " + String.join(", ", known) + ".");
            }
        }
        if (repeats < 1) {
            throw new BadInput("--repeats must be 1 or more.");
        }
        Path scratch = Files.createTempDirectory("statekit-bench");
        try {
            Bench bench = new Bench(workspace(), scratch, repeats);
            out().println(Comparison.HEADER);
            for (Benchmark benchmark : all()) {
                if (names.isEmpty() || names.stream().anyMatch(benchmark.name()::startsWith)) {
                    benchmark.run(bench).forEach(comparison -> out().println(comparison.row()));
                }
            }
        } finally {
            FileUtils.deleteQuietly(scratch.toFile());
        }
        return Kit.DONE;
    }
}

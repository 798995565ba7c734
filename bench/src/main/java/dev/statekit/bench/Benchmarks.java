package dev.statekit.bench;

import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.command.KitCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Every benchmark, by the name that {@code kit bench} takes. */
public final class Benchmarks {
    private Benchmarks() {}

    /** Measures something beside its baseline. */
    private interface Benchmark {
        List<Comparison> run(Bench bench) throws Exception;
    }

    private static Map<String, Benchmark> all() {
        Map<String, Benchmark> all = new LinkedHashMap<>();
        all.put("engines", new EngineBenchmark()::run);
        all.put("queries", new QueryBenchmark()::run);
        all.put("dstreams", new DStreamBenchmark()::run);
        all.put("idle-keys", new IdleKeysBenchmark()::run);
        all.put("processor", new ProcessorBenchmark()::run);
        all.put("chains", new ChainBenchmark()::run);
        all.put("growth-engine", new GrowthBenchmark()::run);
        JobGrowthBenchmark.ALL.forEach(growth -> all.put("growth-" + growth.job(), growth::run));
        all.put(SequenceBenchmark.SPEED.name(), SequenceBenchmark.SPEED::run);
        all.put(SequenceBenchmark.GROWTH.name(), SequenceBenchmark.GROWTH::run);
        Course.lessons().forEach(lesson -> all.put("cold-" + lesson.number(), new ColdTestBenchmark(lesson)::run));
        all.put("watch-speed", new WatchBenchmark(false)::run);
        all.put("watch-memory", new WatchBenchmark(true)::run);
        all.put("start-up", new StartUpBenchmark()::run);
        all.put("grade-one", new GradingBenchmark(false)::run);
        all.put("grade-class", new GradingBenchmark(true)::run);
        return all;
    }

    /** Takes the number of repeats, then the starts of names. */
    public static void main(String[] arguments) throws Exception {
        Map<String, Benchmark> all = all();
        List<String> names = List.of(arguments).subList(1, arguments.length);
        for (String name : names) {
            if (all.keySet().stream().noneMatch(each -> each.startsWith(name))) {
                System.err.println(
                        "kit: There is no benchmark " + name + ". There are " + String.join(", ", all.keySet()) + ".");
                System.exit(KitCommand.BAD_INPUT);
            }
        }
        all.keySet().removeIf(each -> !names.isEmpty() && names.stream().noneMatch(each::startsWith));
        Path scratch = Files.createTempDirectory("statekit-bench");
        try {
            Bench bench = new Bench(Workspace.ofThisJvm(), scratch, Integer.parseInt(arguments[0]), new HashMap<>());
            System.out.println(Comparison.HEADER);
            for (Benchmark benchmark : all.values()) {
                benchmark.run(bench).forEach(comparison -> System.out.println(comparison.row()));
            }
        } finally {
            FileUtils.deleteQuietly(scratch.toFile());
        }
    }
}

package dev.statekit.bench;

import static dev.statekit.harness.spark.SparkEngine.realSpark;

import dev.statekit.bench.PlainExample.Click;
import dev.statekit.harness.generate.Search;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.rules.Rules;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.trace.Trace;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.FailableRunnable;
import org.apache.spark.sql.SparkSession;

/** Warm scenarios a second, on the harness's engines and written plainly. Each side has a JVM of its own. */
final class EngineBenchmark {
    private static final int PACK = 2000;
    private static final int PROPERTY = 20_000;
    /** Both sides go on getting faster for about this many runs. */
    private static final int WARM_UP = 20;

    private static final int RUNS = 7;

    List<Comparison> run(Bench bench) throws Exception {
        List<String> flags = List.of("-Xmx1g");
        double plain = 1 / bench.figuresOf(flags, EngineBenchmark.class, "plain")[0];
        double[] kit = bench.figuresOf(flags, EngineBenchmark.class, "kit");
        return List.of(
                Comparison.atLeast(4, "One scenario on real Spark, warm", 1 / kit[0], plain, "/s"),
                Comparison.atLeast(2000, "Packed real Spark, 2,000 scenarios a query", PACK / kit[1], plain, "/s"),
                Comparison.atLeast(
                        10_000, "A whole property in memory, with generation", PROPERTY / kit[2], plain, "/s"));
    }

    public static void main(String[] side) throws Exception {
        if (side[0].equals("plain")) {
            SparkSession spark = PlainExample.session();
            measure(() -> StandardJob.requireAll(PlainExample.run(spark)));
        } else {
            Job<Click, String> job = StandardJob.job();
            List<Scenario<Click>> pack = IntStream.range(0, PACK)
                    .mapToObj(n -> Scenario.ofBatches(PlainExample.batches(Integer.toString(n))))
                    .toList();
            measure(() -> requireAll(realSpark().run(job, pack.get(0))));
            measure(() -> realSpark().runPacked(job, pack, EngineBenchmark::requireAll));
            measure(() -> Search.over(StandardJob.scenarios()).inMemory(job, PROPERTY, Rules.replaysChangeNothing()));
        }
        System.exit(0);
    }

    static void measure(FailableRunnable<Exception> work) throws Exception {
        Bench.median(WARM_UP, () -> Bench.seconds(work));
        Bench.print(Bench.median(RUNS, () -> Bench.seconds(work)));
    }

    private static void requireAll(Trace<Click, String> trace) {
        StandardJob.requireAll(trace.output().size());
    }
}

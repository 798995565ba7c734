package dev.statekit.harness.generate;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.generate.ForAll.Failed;
import dev.statekit.harness.generate.Traffic.Feature;
import dev.statekit.harness.internals.job.StructuredDefinition;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.memory.InMemoryEngine;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.spark.SparkEngine;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import net.jqwik.api.Shrinkable;
import org.jspecify.annotations.Nullable;

/** A search on real Spark, a pack of scenarios at a time. */
final class SparkHunt<I, O> extends Hunt<I, O> {
    private static final int LARGEST_PACK = 2000;

    private final SparkEngine spark;
    private final int schedules;

    SparkHunt(Job<I, O> job, Rule<I, O> rule, long seed, Duration shrinking, SparkEngine spark, int schedules) {
        super(job, rule, seed, shrinking);
        this.spark = spark;
        this.schedules = schedules;
    }

    /** The schedules take turns at being busy, and at having two partitions. */
    @Override
    void round(Scenarios<I> given, int count, UnaryOperator<Scenario<I>> change) {
        // A key that is read back from a row of text must not hold the row's separators.
        boolean textRows = definition.outputKey != null
                && (!(definition instanceof StructuredDefinition<?, I, ?, O> structured)
                        || structured.output().type() == String.class);
        Scenarios<I> scenarios = textRows ? given.withKeysFitForText() : given;
        int packs = Math.max(Math.min(count, schedules), (count + LARGEST_PACK - 1) / LARGEST_PACK);
        for (int pack = 0; pack < packs; pack++) {
            boolean busy = scenarios.has(Feature.NO_IDLE_BATCHES) && pack % 2 == 0;
            check(
                    scenarios.drawFullPack((count + pack) / packs, random, !busy).stream()
                            .map(drawn -> drawn.map(change))
                            .toList(),
                    spark.partitionsUnlessSet(pack % 4 == 0 || pack % 4 == 3 ? 2 : 1));
        }
    }

    @Override
    void check(Shrinkable<Scenario<I>> scenario) {
        check(List.of(scenario), spark);
    }

    @Override
    int mostBatches() {
        return definition.runsAtIntervals() ? 100 : 24;
    }

    private void check(List<Shrinkable<Scenario<I>>> pack, SparkEngine engine) {
        PackedChecks<I, O> checks = new PackedChecks<>(job, engine, trace -> judge(trace, true));
        Optional<PackedChecks.Failure<I, O>> found =
                checks.smallestFailure(pack.stream().map(Shrinkable::value).toList());
        if (found.isEmpty()) {
            return;
        }
        PackedChecks.Failure<I, O> failure = found.get();
        if (failure.member() < 0) {
            throw failure.violation().foundWith(seed);
        }
        Failed<Scenario<I>> failed = new Failed<>(pack.get(failure.member()), failure.violation());
        Optional<Failed<Scenario<I>>> smallest = shrunkInMemory(failed, engine)
                .or(() -> (pack.size() == 1 ? Optional.of(failed) : ForAll.again(failed, failed.input(), on(engine)))
                        .map(alone -> onlySparkShows(shrunk(alone, engine))));
        if (smallest.isPresent()) {
            throw smallest.get().thrown(seed);
        }
        if (failure.comparedRuns()
                && !watermarks(failure.trace())
                        .equals(watermarks(engine.run(job, failed.input().value())))) {
            // The wiring gives each scenario a watermark of its own, so two runs of a pack need not agree.
            pack.forEach(scenario -> check(List.of(scenario), engine));
        } else {
            throw failure.violation()
                    .noting("This shows only beside other keys' events. Look at what keys or tasks share.")
                    .foundWith(seed);
        }
    }

    /** Far quicker, if the failure shows there. A DStream's wiring runs only on Spark, so there the result must fail too. */
    private Optional<Failed<Scenario<I>>> shrunkInMemory(Failed<Scenario<I>> failed, Engine engine) {
        Engine memory = InMemoryEngine.inMemory();
        Optional<Failed<Scenario<I>>> smallest = Optional.of(failed)
                .filter(unused -> definition.runsInMemory())
                .flatMap(unused -> ForAll.again(failed, failed.input(), on(memory)))
                .map(there -> shrunk(there, memory));
        return definition.isWired() && definition.runsAtIntervals()
                ? smallest.flatMap(each -> ForAll.again(failed, each.input(), on(engine)))
                : smallest;
    }

    private Failed<Scenario<I>> onlySparkShows(Failed<Scenario<I>> failed) {
        if (failed.error() instanceof Violation violation && definition.runsInMemory()) {
            violation.noting(
                    "Only real Spark shows this. Look at what depends on partitions, or is shared by keys or tasks.");
        }
        return failed;
    }

    private static List<Long> watermarks(@Nullable Trace<?, ?> trace) {
        return trace == null
                ? List.of()
                : trace.batches().stream().map(BatchTrace::watermark).toList();
    }
}

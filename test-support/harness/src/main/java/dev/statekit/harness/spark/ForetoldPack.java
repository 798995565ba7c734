package dev.statekit.harness.spark;

import dev.statekit.harness.engine.Engine;
import dev.statekit.harness.internals.job.StreamDefinition;
import dev.statekit.harness.internals.refusal.Refusal;
import dev.statekit.harness.job.Job;
import dev.statekit.harness.memory.InMemoryEngine;
import dev.statekit.harness.report.Violation;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import dev.statekit.harness.trace.BatchTrace;
import dev.statekit.harness.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Packs scenarios of a job whose rows cannot be traced to a key. Each scenario runs alone in memory first. If real Spark,
 * given them all in one query, gives just the sum of those rows and that state in every batch, then each has had its own
 * share. If it does not, they run alone.
 */
final class ForetoldPack<I, O> {
    private static final Set<Object> TOLD = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private static final int FEW = 10;

    private final Engine spark;
    private final Job<I, O> job;
    private final List<Trace<I, O>> members = new ArrayList<>();

    private ForetoldPack(Engine spark, Job<I, O> job) {
        this.spark = spark;
        this.job = job;
    }

    static <I, O> void run(Engine spark, Job<I, O> job, List<Scenario<I>> scenarios, Consumer<Trace<I, O>> each) {
        // What a sink of the job's own stores cannot be shared out.
        boolean alone = scenarios.size() == 1
                || !job.definition().runsInMemory()
                || (job.definition() instanceof StreamDefinition<I, O> stream && stream.writer != null);
        Map<Object, ForetoldPack<I, O>> bySchedule = new LinkedHashMap<>();
        for (Scenario<I> scenario : scenarios) {
            Optional<Trace<I, O>> foretold = alone ? Optional.empty() : inMemory(job, scenario);
            if (foretold.isEmpty()) {
                each.accept(spark.run(job, scenario));
            } else {
                bySchedule
                        .computeIfAbsent(schedule(foretold.get()), unused -> new ForetoldPack<>(spark, job))
                        .members
                        .add(foretold.get());
            }
        }
        if (bySchedule.size() > FEW) {
            tell(job, "their watermarks differ");
        }
        bySchedule.values().forEach(pack -> pack.run(each));
    }

    private static void tell(Job<?, ?> job, String reason) {
        if (TOLD.add(job)) {
            System.err.println("Statekit: many scenarios of this job cannot share a query, since " + reason
                    + ". Each takes about a second.");
        }
    }

    private static <I, O> Optional<Trace<I, O>> inMemory(Job<I, O> job, Scenario<I> scenario) {
        try {
            return Optional.of(InMemoryEngine.inMemory().run(job, scenario));
        } catch (Violation | Refusal forSparkToConfirm) {
            return Optional.empty();
        }
    }

    private static <I> List<Object> schedule(Trace<I, ?> trace) {
        return List.of(
                trace.scenario().mapBatches(events -> List.of()),
                trace.batches().stream()
                        .map(batch -> List.of(batch.step(), batch.watermark(), batch.watermarks()))
                        .toList());
    }

    private void run(Consumer<Trace<I, O>> each) {
        if (members.size() > 1) {
            Scenario<I> merged = merged();
            if (!inMemory(job, merged).filter(this::isTheSum).isPresent()) {
                tell(job, "their rows affect one another, or depend on order or chance");
            } else if (onSpark(merged)) {
                members.forEach(trace -> each.accept(new Trace<>(
                        job,
                        trace.scenario(),
                        "on real Spark",
                        trace.batches(),
                        null,
                        other -> spark.run(job, other))));
                return;
            }
        }
        members.forEach(trace -> each.accept(spark.run(job, trace.scenario())));
    }

    private boolean onSpark(Scenario<I> merged) {
        try {
            return isTheSum(spark.run(job, merged));
        } catch (Violation forOneScenarioToShow) {
            return false;
        }
    }

    private Scenario<I> merged() {
        Scenario<I> first = members.get(0).scenario();
        List<Step<I>> steps = new ArrayList<>(first.steps());
        for (int i = 0; i < steps.size(); i++) {
            int step = i;
            if (steps.get(i) instanceof Step.Batch) {
                steps.set(
                        i,
                        new Step.Batch<>(members.stream()
                                .flatMap(member -> ((Step.Batch<I>)
                                                member.scenario().steps().get(step))
                                        .events().stream())
                                .toList()));
            }
        }
        return first.withSteps(steps);
    }

    private boolean isTheSum(Trace<I, O> whole) {
        return schedule(whole).equals(schedule(members.get(0)))
                && isTheSum(whole, BatchTrace::output)
                && isTheSum(whole, BatchTrace::late)
                && isTheSum(whole, batch -> batch.state().contents());
    }

    private boolean isTheSum(Trace<I, O> whole, Function<BatchTrace<I, O>, List<?>> part) {
        return IntStream.range(0, whole.batches().size())
                .allMatch(i -> job.definition()
                        .rows
                        .same(
                                part.apply(whole.batches().get(i)),
                                members.stream()
                                        .flatMap(member ->
                                                part.apply(member.batches().get(i)).stream())
                                        .toList()));
    }
}

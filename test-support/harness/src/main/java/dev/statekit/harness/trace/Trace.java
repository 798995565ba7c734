package dev.statekit.harness.trace;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What happened when an engine ran a scenario.
 *
 * <pre>{@code
 * Trace<Event, Row> trace = inMemory().run(job, scenario);
 * List<Row> rows = trace.output();
 * }</pre>
 */
public final class Trace<I, O> {
    private final Job<I, O> job;
    private final Scenario<I> scenario;
    private final String engine;
    private final List<BatchTrace<I, O>> batches;
    private final @Nullable List<?> stored;
    private final Function<Scenario<I>, Trace<I, O>> runner;

    /**
     * For the harness itself.
     *
     * @hidden
     */
    public Trace(
            Job<I, O> job,
            Scenario<I> scenario,
            String engine,
            List<BatchTrace<I, O>> batches,
            @Nullable List<?> stored,
            Function<Scenario<I>, Trace<I, O>> runner) {
        this.job = job;
        this.scenario = scenario;
        this.engine = engine;
        this.batches = List.copyOf(batches);
        this.stored = stored;
        this.runner = runner;
    }

    public Job<I, O> job() {
        return job;
    }

    public Scenario<I> scenario() {
        return scenario;
    }

    /** Where it ran, in words: "in memory" or "on real Spark". */
    public String engine() {
        return engine;
    }

    /** Every run of every batch, replays too. */
    public List<BatchTrace<I, O>> batches() {
        return batches;
    }

    /** What the job's {@code foreachBatch} function had stored at the end, if the job can read that back. */
    public Optional<List<?>> stored() {
        return Optional.ofNullable(stored);
    }

    /** Runs another scenario with the same job on the same engine, for a rule that compares two runs. */
    public Trace<I, O> rerun(Scenario<I> other) {
        return runner.apply(other);
    }

    /** This trace, with its reruns made in another way. */
    public Trace<I, O> rerunBy(Function<Scenario<I>, Trace<I, O>> other) {
        return new Trace<>(job, scenario, engine, batches, stored, other);
    }

    /** Each batch once: of a replayed batch, the run that was committed. */
    public List<BatchTrace<I, O>> committed() {
        List<BatchTrace<I, O>> committed = new ArrayList<>(batches.size());
        for (BatchTrace<I, O> batch : batches) {
            if (batch.kind() == BatchTrace.Kind.REPLAY) {
                committed.remove(committed.size() - 1);
            }
            committed.add(batch);
        }
        return committed;
    }

    /** The rows of all committed batches, which is what a sink keeps if it writes each batch number once. */
    public List<O> output() {
        List<O> rows = new ArrayList<>();
        committed().forEach(batch -> rows.addAll(batch.output()));
        return rows;
    }

    /** The events that were not dropped as late, in arrival order. */
    public List<I> admitted() {
        List<I> events = new ArrayList<>();
        committed().forEach(batch -> events.addAll(batch.admitted()));
        return events;
    }

    public BatchTrace<I, O> last() {
        if (batches.isEmpty()) {
            throw new IllegalStateException("No batch ran in " + scenario);
        }
        return batches.get(batches.size() - 1);
    }

    /** The scenario that runs the same batches at the same times, with no restart and no replay. */
    public Scenario<I> undisturbed() {
        List<Step<I>> steps = new ArrayList<>();
        long clock = Scenario.START.toEpochMilli();
        List<BatchTrace<I, O>> firstRuns = batches.stream()
                .filter(batch -> batch.kind() != BatchTrace.Kind.REPLAY)
                .toList();
        for (int i = 0; i < firstRuns.size(); i++) {
            BatchTrace<I, O> batch = firstRuns.get(i);
            if (!job.definition().runsAtIntervals() && batch.clock() > clock) {
                steps.add(new Step.Wait<>(Duration.ofMillis(batch.clock() - clock)));
                clock = batch.clock();
            }
            // After a restart such a step has two batches, and the watermark rises in the second.
            boolean raises = scenario.steps().get(batch.step()) instanceof Step.Watermark
                    && (i + 1 == firstRuns.size() || firstRuns.get(i + 1).step() != batch.step());
            steps.add(raises ? scenario.steps().get(batch.step()) : new Step.Batch<>(batch.input()));
        }
        return new Scenario<>(steps, false);
    }

    @Override
    public String toString() {
        return scenario + " " + engine + " gave " + output();
    }
}

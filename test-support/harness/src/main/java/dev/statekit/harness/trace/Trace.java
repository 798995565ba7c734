package dev.statekit.harness.trace;

import dev.statekit.harness.job.Job;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What happened when an engine ran a scenario.
 *
 * <pre>{@code
 * Trace<Event, Row> trace = inMemory().run(job, scenario);
 * List<Row> rows = trace.output();
 * }</pre>
 *
 * @param engine where it ran, in words: "in memory" or "on real Spark"
 * @param batches every run of every batch, replays too
 */
public record Trace<I, O>(Job<I, O> job, Scenario<I> scenario, String engine, List<BatchTrace<I, O>> batches) {

    public Trace {
        batches = List.copyOf(batches);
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

    /** The events that reached the state function, in arrival order. */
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
        for (BatchTrace<I, O> batch : committed()) {
            if (job.followsTheClock() && batch.clock() > clock) {
                steps.add(new Step.Wait<>(Duration.ofMillis(batch.clock() - clock)));
                clock = batch.clock();
            }
            steps.add(new Step.Batch<>(batch.input()));
        }
        return new Scenario<>(steps, false);
    }

    @Override
    public String toString() {
        return scenario + " " + engine + " gave " + output();
    }
}

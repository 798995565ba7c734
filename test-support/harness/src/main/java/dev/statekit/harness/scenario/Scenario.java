package dev.statekit.harness.scenario;

import dev.statekit.harness.internals.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An immutable script for a job. Any list of steps is a valid scenario.
 *
 * <pre>{@code
 * Scenario<String> scenario = Scenario.of("a", "b").thenRestart().thenBatch("a").thenReplay();
 * }</pre>
 *
 * @param idleBatches whether Spark gets the time to run a batch of its own between steps, as it does when no data
 *     waits. Without them the scenario is a busy stream, in which an admitted row can lie behind the watermark.
 */
public record Scenario<I>(List<Step<I>> steps, boolean idleBatches) {
    /** Where the clock starts. Far from zero, since times near zero hide bugs. */
    public static final Instant START = Instant.parse(Values.FIRST_DAY + "12:00:00Z");

    /** The watermark of {@link #thenEnd()}. */
    public static final Instant END = Instant.parse("9000-01-01T00:00:00Z");

    public Scenario {
        steps = List.copyOf(steps);
    }

    public static <I> Scenario<I> empty() {
        return new Scenario<>(List.of(), true);
    }

    /** A scenario whose first step is a batch of these events. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only copied.
    public static <I> Scenario<I> of(I... events) {
        return Scenario.<I>empty().thenBatch(events);
    }

    public static <I> Scenario<I> ofBatches(List<? extends List<I>> batches) {
        return new Scenario<>(batches.stream().<Step<I>>map(Step.Batch::new).toList(), true);
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only copied.
    public final Scenario<I> thenBatch(I... events) {
        return then(new Step.Batch<>(List.of(events)));
    }

    /** This many batches with no events, which is how time passes for a DStream. */
    public Scenario<I> thenEmptyBatches(int count) {
        List<Step<I>> quiet = Collections.nCopies(count, new Step.Batch<>(List.of()));
        return withSteps(Stream.concat(steps.stream(), quiet.stream()).toList());
    }

    public Scenario<I> thenWait(Duration duration) {
        return then(new Step.Wait<>(duration));
    }

    /** Takes the watermark to this time, with no event. It never moves back. */
    public Scenario<I> thenWatermark(Instant time) {
        return then(new Step.Watermark<>(time));
    }

    /** Takes the watermark past everything, so that every window closes and every event-time timeout fires. */
    public Scenario<I> thenEnd() {
        return thenWatermark(END);
    }

    public Scenario<I> thenRestart() {
        return then(new Step.Restart<>());
    }

    public Scenario<I> thenReplay() {
        return then(new Step.Replay<>());
    }

    public Scenario<I> then(Step<I> step) {
        return withSteps(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    public Scenario<I> withSteps(List<Step<I>> others) {
        return new Scenario<>(others, idleBatches);
    }

    public Scenario<I> withoutIdleBatches() {
        return new Scenario<>(steps, false);
    }

    /** Every event, in arrival order. */
    public List<I> events() {
        List<I> events = new ArrayList<>();
        for (Step<I> step : steps) {
            if (step instanceof Step.Batch<I> batch) {
                events.addAll(batch.events());
            }
        }
        return List.copyOf(events);
    }

    public <J> Scenario<J> map(Function<? super I, ? extends J> change) {
        return mapBatches(events -> events.stream().<J>map(change).toList());
    }

    /** The same steps, with each batch's events changed, in order. */
    @SuppressWarnings("unchecked") // Only a batch holds anything of type I.
    public <J> Scenario<J> mapBatches(Function<List<I>, List<J>> change) {
        List<Step<J>> changed = new ArrayList<>(steps.size());
        for (Step<I> step : steps) {
            changed.add(
                    step instanceof Step.Batch<I> batch
                            ? new Step.Batch<>(change.apply(batch.events()))
                            : (Step<J>) step);
        }
        return new Scenario<>(changed, idleBatches);
    }

    /** An expression that builds this scenario, to paste into a test. Throws if an event cannot be written. */
    public String toJava() {
        return JavaSource.of(this);
    }

    /** The steps as a timeline: {@code [a, b] restart [a] replay}. */
    @Override
    public String toString() {
        return steps.stream().map(Scenario::show).collect(Collectors.joining(" "))
                + (idleBatches ? "" : " (no idle batches)");
    }

    private static <I> String show(Step<I> step) {
        if (step instanceof Step.Batch<I> batch) {
            return batch.events().stream().map(Values::show).toList().toString();
        }
        if (step instanceof Step.Wait<I> wait) {
            return "wait " + Times.show(wait.duration());
        }
        if (step instanceof Step.Watermark<I> watermark) {
            return "watermark " + Times.show(watermark.time());
        }
        return step instanceof Step.Restart ? "restart" : "replay";
    }
}

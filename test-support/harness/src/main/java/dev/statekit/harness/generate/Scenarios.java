package dev.statekit.harness.generate;

import dev.statekit.harness.generate.Traffic.Feature;
import dev.statekit.harness.scenario.Scenario;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;

/**
 * Random scenarios on up to three keys, with disorder, ties, empty batches, and times on a boundary and 1 ms to either
 * side. Each setting returns a new generator.
 *
 * <pre>{@code
 * Arbitrary<Scenario<Event>> disordered = Scenarios.of(draft -> new Event(draft.key(), draft.id(), draft.time()))
 *     .lateness(ofSeconds(10)).around(gap).withRedeliveries().withRestarts().withReplays().arbitrary();
 * }</pre>
 */
public final class Scenarios<I> {
    private final Function<Draft, I> maker;
    private final Traffic traffic;

    private Scenarios(Function<Draft, I> maker, Traffic traffic) {
        this.maker = maker;
        this.traffic = traffic;
    }

    /** The maker must be pure, and put the draft's key into the event's key if scenarios are to be packed. */
    public static <I> Scenarios<I> of(Function<Draft, I> maker) {
        return new Scenarios<>(maker, new Traffic(10_000, List.of(10_000L), 6, Set.of()));
    }

    /** The job's watermark delay; 10 s unless set. */
    public Scenarios<I> lateness(Duration lateness) {
        return with(lateness.toMillis(), traffic.boundaries(), traffic.mostBatches());
    }

    /** The spans that the job cares about, such as its gap or timeout; 10 s unless set. */
    public Scenarios<I> around(Duration... boundaries) {
        List<Long> millis = Arrays.stream(boundaries).map(Duration::toMillis).toList();
        if (millis.isEmpty() || millis.stream().anyMatch(each -> each <= 0)) {
            throw new IllegalArgumentException("Give one or more spans of at least 1 ms, not " + List.of(boundaries));
        }
        return with(traffic.lateness(), millis, traffic.mostBatches());
    }

    /** Six unless set. Up to three more open and close a scenario. */
    public Scenarios<I> upToBatches(int most) {
        if (most < 1) {
            throw new IllegalArgumentException("A scenario needs a batch, not " + most);
        }
        return with(traffic.lateness(), traffic.boundaries(), most);
    }

    public Scenarios<I> withRedeliveries() {
        return with(Feature.REDELIVERIES);
    }

    /** Also rows at or behind the watermark, which Spark drops. */
    public Scenarios<I> withLateRows() {
        return with(Feature.LATE_ROWS);
    }

    public Scenarios<I> withRestarts() {
        return with(Feature.RESTARTS);
    }

    public Scenarios<I> withReplays() {
        return with(Feature.REPLAYS);
    }

    public Scenarios<I> withClockMoves() {
        return with(Feature.CLOCK_MOVES);
    }

    /** Half of the scenarios leave Spark no time for idle batches. */
    public Scenarios<I> withBusyStreams() {
        return with(Feature.NO_IDLE_BATCHES);
    }

    /**
     * Runs of empty batches, which is how time passes for a DStream. A pack on real Spark then has all the batches that
     * {@link #upToBatches} allows. Not for jobs with event time, whose scenarios would seldom share a watermark.
     */
    public Scenarios<I> withQuietSpells() {
        return with(Feature.QUIET_SPELLS);
    }

    /** For a jqwik {@code @Provide} method. */
    public Arbitrary<Scenario<I>> arbitrary() {
        return Arbitraries.fromGenerator(this::draw);
    }

    /** Scenarios on disjoint keys and one random schedule, which real Spark can run as one query. */
    public List<Scenario<I>> pack(int size, long seed) {
        Random random = new Random(seed);
        return fill(Schedule.draw(traffic, random), size, random).stream()
                .map(Shrinkable::value)
                .toList();
    }

    Shrinkable<Scenario<I>> draw(Random random) {
        return shrinkable(Schedule.draw(traffic, random), "", random);
    }

    List<Shrinkable<Scenario<I>>> drawFullPack(int size, Random random) {
        return fill(Schedule.drawFull(traffic, random), size, random);
    }

    private List<Shrinkable<Scenario<I>>> fill(Schedule schedule, int size, Random random) {
        return IntStream.range(0, size)
                .mapToObj(member -> shrinkable(schedule, Integer.toString(member), random))
                .toList();
    }

    private Shrinkable<Scenario<I>> shrinkable(Schedule schedule, String suffix, Random random) {
        return new ShrinkableScenario<>(Filling.of(traffic, schedule, suffix, random), traffic, maker);
    }

    private Scenarios<I> with(long lateness, List<Long> boundaries, int mostBatches) {
        return new Scenarios<>(maker, new Traffic(lateness, boundaries, mostBatches, traffic.features()));
    }

    private Scenarios<I> with(Feature feature) {
        Set<Feature> features = EnumSet.of(feature);
        features.addAll(traffic.features());
        return new Scenarios<>(
                maker, new Traffic(traffic.lateness(), traffic.boundaries(), traffic.mostBatches(), features));
    }
}

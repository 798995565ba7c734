package dev.statekit.harness.generate;

import dev.statekit.harness.generate.Traffic.Feature;
import dev.statekit.harness.internals.plan.Wiring;
import dev.statekit.harness.scenario.Input;
import dev.statekit.harness.scenario.Scenario;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import org.jspecify.annotations.Nullable;

/**
 * Random scenarios with disorder, ties, empty batches, and times on a boundary and 1 ms to either side. Most have up to
 * three keys and a few events. Some have awkward keys and IDs, microseconds, leaps of up to years, or a burst of over a
 * thousand events. Each setting returns a new generator.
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
        return new Scenarios<>(maker, usual(1));
    }

    /** For a job with two inputs. Now and then one of them falls silent for some batches. */
    public static Scenarios<Object> of(Function<Draft, ?> first, Function<Draft, ?> second) {
        return ofInputs(List.of(first, second));
    }

    /** One maker for each of the job's inputs, in their order. */
    public static Scenarios<Object> ofInputs(List<Function<Draft, ?>> makers) {
        Integer[] inputs = IntStream.range(0, makers.size()).boxed().toArray(Integer[]::new);
        boolean alike = makers.stream()
                        .map(maker -> maker.apply(sample()).getClass())
                        .distinct()
                        .count()
                < inputs.length;
        return new Scenarios<>(
                draft -> {
                    int input = draft.pick(inputs);
                    Object event = makers.get(input).apply(draft);
                    return alike ? Input.of(input, event) : event;
                },
                usual(inputs.length));
    }

    private static Traffic usual(int inputs) {
        Set<Feature> features = Set.of(Feature.MICROSECONDS, Feature.LEAPS, Feature.BURSTS);
        return new Traffic(10_000, List.of(10_000L), 6, features, null, null, inputs, List.of());
    }

    private static Draft sample() {
        return new Draft(new Sketch("a", "e1", Scenario.START, 0, 0, List.of()));
    }

    /**
     * What keys may hold. Unless set it is {@link Text#PUNCTUATED}, or {@link Text#WORDS} if the events are strings or
     * bytes, which a job will cut at separators.
     */
    public Scenarios<I> keys(Text text) {
        return new Scenarios<>(maker, traffic.naming(text, traffic.ids()));
    }

    /** What IDs may hold; unless set, as for {@link #keys}. */
    public Scenarios<I> ids(Text text) {
        return new Scenarios<>(maker, traffic.naming(traffic.keys(), text));
    }

    /** For a source whose times have no microseconds. */
    public Scenarios<I> inWholeMillis() {
        return new Scenarios<>(maker, traffic.without(Feature.MICROSECONDS));
    }

    public Scenarios<I> withoutBursts() {
        return new Scenarios<>(maker, traffic.without(Feature.BURSTS));
    }

    /** Only plain keys and IDs, whole milliseconds, steps near the job's own spans, and no bursts. */
    public Scenarios<I> tame() {
        return new Scenarios<>(maker, traffic.tame());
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
        return shrinkable(named(), Schedule.draw(traffic, random), 0, 1, random);
    }

    List<Shrinkable<Scenario<I>>> drawFullPack(int size, Random random, boolean idleBatches) {
        return fill(Schedule.drawFull(traffic, random, idleBatches), size, random);
    }

    /** With the job's own lateness if it has one, its spans among the boundaries, and room for so many batches. */
    Scenarios<I> fitted(@Nullable Duration jobLateness, List<Duration> jobSpans, int leastBatches) {
        Stream<Long> spans = jobSpans.stream().map(Duration::toMillis).filter(span -> span > 0);
        return with(
                jobLateness == null ? traffic.lateness() : jobLateness.toMillis(),
                Stream.concat(traffic.boundaries().stream(), spans).distinct().toList(),
                Math.max(traffic.mostBatches(), leastBatches));
    }

    /** Keys with no separators, unless {@link #keys} was set: for when a key must be read back from a row of text. */
    Scenarios<I> withKeysFitForText() {
        return traffic.keys() == null ? keys(Text.WORDS) : this;
    }

    List<Shrinkable<Scenario<I>>> steady(int batches, Random random) {
        return SteadyLoad.draw(traffic, maker, batches, random);
    }

    Scenarios<I> aimedAt(List<Wiring.Edges> windows) {
        return new Scenarios<>(maker, traffic.aimedAt(windows));
    }

    Duration longestSpan() {
        return Duration.ofMillis(Collections.max(traffic.boundaries()));
    }

    int mostBatches() {
        return traffic.mostBatches();
    }

    boolean has(Feature feature) {
        return traffic.has(feature);
    }

    Scenarios<I> with(Feature feature) {
        return new Scenarios<>(maker, traffic.with(feature));
    }

    /** The first failure is the one reported, and Spark is slow to shrink it. So the tame scenarios come first. */
    private List<Shrinkable<Scenario<I>>> fill(Schedule schedule, int size, Random random) {
        Traffic named = named();
        return IntStream.range(0, size)
                .mapToObj(i -> shrinkable(i < size / 4 ? named.tame() : named, schedule, size - 1 - i, size, random))
                .toList();
    }

    private Shrinkable<Scenario<I>> shrinkable(Traffic own, Schedule schedule, int member, int members, Random random) {
        return new ShrinkableScenario<>(Filling.of(own, schedule, member, members, random), own, maker);
    }

    private Traffic named() {
        Object made = maker.apply(sample());
        Object sample = made instanceof Input input ? input.event() : made;
        Text usual = sample instanceof CharSequence || sample instanceof byte[] ? Text.WORDS : Text.PUNCTUATED;
        return traffic.naming(
                Objects.requireNonNullElse(traffic.keys(), usual), Objects.requireNonNullElse(traffic.ids(), usual));
    }

    private Scenarios<I> with(long lateness, List<Long> boundaries, int mostBatches) {
        return new Scenarios<>(
                maker,
                new Traffic(
                        lateness,
                        boundaries,
                        mostBatches,
                        traffic.features(),
                        traffic.keys(),
                        traffic.ids(),
                        traffic.inputs(),
                        traffic.edges()));
    }
}

package dev.statekit.harness.generate;

import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Ways to make a scenario easier to read, boldest first: fewer steps and events, then rounder times, then short names. */
final class Simplifications {
    private static final long START = Scenario.START.toEpochMilli();

    private final Scenario<Draft> scenario;
    private final List<Step<Draft>> steps;
    private final List<Draft> events;

    private Simplifications(Scenario<Draft> scenario) {
        this.scenario = scenario;
        steps = scenario.steps();
        events = scenario.events().stream().distinct().toList();
    }

    static Stream<Scenario<Draft>> of(Scenario<Draft> scenario) {
        Simplifications all = new Simplifications(scenario);
        return Stream.<Supplier<Stream<Scenario<Draft>>>>of(
                        all::fewerSteps,
                        all::fewerEvents,
                        all::mergedSteps,
                        all::plainerEvents,
                        all::rounderTimes,
                        all::shorterWaits,
                        all::shortNames)
                .flatMap(Supplier::get);
    }

    /** Compared left to right. A simplification counts only if it lowers this, so shrinking ends. */
    static long[] weight(Scenario<Draft> scenario) {
        List<Draft> events = scenario.events();
        long[] spans = LongStream.concat(
                        events.stream().mapToLong(draft -> draft.millis() - START),
                        scenario.steps().stream().mapToLong(Simplifications::waitOf))
                .toArray();
        return new long[] {
            events.size(),
            scenario.steps().size(),
            scenario.idleBatches() ? 0 : 1,
            events.stream().map(Draft::key).distinct().count(),
            events.stream().mapToLong(Draft::roll).sum(),
            LongStream.of(spans).filter(span -> span % 1000 != 0).count(),
            LongStream.of(spans).filter(span -> span < 0).count(),
            LongStream.of(spans).map(Math::abs).sum(),
            events.stream()
                    .mapToLong(draft -> draft.key().length() + draft.id().length())
                    .sum(),
            events.stream()
                    .flatMapToInt(draft -> (draft.key() + draft.id()).chars())
                    .sum()
        };
    }

    private Stream<Scenario<Draft>> fewerSteps() {
        int size = steps.size();
        return Stream.concat(
                Stream.of(replace(size / 2, size, List.of()), replace(0, size / 2, List.of())),
                IntStream.range(0, size).mapToObj(i -> replace(size - 1 - i, size - i, List.of())));
    }

    private Stream<Scenario<Draft>> fewerEvents() {
        Stream<Scenario<Draft>> byKey = events.stream()
                .map(Draft::key)
                .distinct()
                .map(key -> scenario.mapBatches(batch ->
                        batch.stream().filter(draft -> !draft.key().equals(key)).toList()));
        return Stream.concat(byKey, eachStep(i -> {
            List<Draft> batch = steps.get(i) instanceof Step.Batch<Draft> found ? found.events() : List.of();
            return IntStream.range(0, batch.size()).mapToObj(gone -> {
                List<Draft> rest = new ArrayList<>(batch);
                rest.remove(gone);
                return replace(i, i + 1, List.of(new Step.Batch<>(rest)));
            });
        }));
    }

    private Stream<Scenario<Draft>> mergedSteps() {
        Stream<Scenario<Draft>> withIdleBatches = Stream.of(new Scenario<>(steps, true));
        return Stream.concat(withIdleBatches, eachStep(i -> {
            Step<Draft> next = i + 1 < steps.size() ? steps.get(i + 1) : new Step.Restart<>();
            if (steps.get(i) instanceof Step.Batch<Draft> first && next instanceof Step.Batch<Draft> second) {
                List<Draft> both = Stream.concat(first.events().stream(), second.events().stream())
                        .toList();
                return Stream.of(replace(i, i + 2, List.of(new Step.Batch<>(both))));
            }
            return waitOf(steps.get(i)) > 0 && waitOf(next) > 0
                    ? Stream.of(replace(i, i + 2, List.of(waitFor(waitOf(steps.get(i)) + waitOf(next)))))
                    : Stream.empty();
        }));
    }

    private Stream<Scenario<Draft>> plainerEvents() {
        return events.stream()
                .flatMap(event -> Stream.concat(
                                Stream.of(new Draft(events.get(0).key(), event.id(), event.time(), event.roll())),
                                IntStream.range(0, Math.min(10, event.roll()))
                                        .mapToObj(roll -> new Draft(event.key(), event.id(), event.time(), roll)))
                        .map(plain -> scenario.map(draft -> draft.equals(event) ? plain : draft)));
    }

    /** Moves the events from some time on together, which keeps the spans between them, and then one at a time. */
    private Stream<Scenario<Draft>> rounderTimes() {
        long[] times =
                events.stream().mapToLong(Draft::millis).distinct().sorted().toArray();
        return IntStream.range(0, times.length).boxed().flatMap(i -> {
            long time = times[i];
            long before = i == 0 ? START : times[i - 1];
            return shorter(time - before)
                    .flatMap(span -> Stream.of(
                            retimed(each -> each >= time ? each - time + before + span : each),
                            retimed(each -> each == time ? before + span : each)));
        });
    }

    private Stream<Scenario<Draft>> shorterWaits() {
        return eachStep(i -> shorter(waitOf(steps.get(i)))
                .filter(span -> span > 0 && waitOf(steps.get(i)) > 0)
                .map(span -> replace(i, i + 1, List.of(waitFor(span)))));
    }

    /** Keeps the order of the IDs, which ties may depend on. */
    private Stream<Scenario<Draft>> shortNames() {
        List<String> keys = events.stream().map(Draft::key).distinct().toList();
        List<String> ids = events.stream().map(Draft::id).sorted().toList();
        List<String> newIds = IntStream.rangeClosed(1, ids.size())
                .mapToObj(n -> "e" + n)
                .sorted()
                .toList();
        UnaryOperator<Draft> rename = draft -> new Draft(
                String.valueOf((char) ('a' + keys.indexOf(draft.key()))),
                newIds.get(ids.indexOf(draft.id())),
                draft.time(),
                draft.roll());
        return Stream.of(scenario.map(rename));
    }

    private static Stream<Long> shorter(long span) {
        long whole = span / 1000 * 1000;
        return Stream.of(0L, 1000L, whole, whole + 1000, whole / 2000 * 1000, whole / 8000 * 7000, whole - 1000)
                .filter(each -> each >= 0)
                .distinct();
    }

    private Scenario<Draft> retimed(LongUnaryOperator move) {
        return scenario.map(draft -> new Draft(
                draft.key(), draft.id(), Instant.ofEpochMilli(move.applyAsLong(draft.millis())), draft.roll()));
    }

    private Stream<Scenario<Draft>> eachStep(Function<Integer, Stream<Scenario<Draft>>> candidates) {
        return IntStream.range(0, steps.size()).boxed().flatMap(candidates);
    }

    private Scenario<Draft> replace(int from, int to, List<Step<Draft>> by) {
        List<Step<Draft>> changed = new ArrayList<>(steps.subList(0, from));
        changed.addAll(by);
        changed.addAll(steps.subList(to, steps.size()));
        return scenario.withSteps(changed);
    }

    private static long waitOf(Step<Draft> step) {
        return step instanceof Step.Wait<Draft> wait ? wait.duration().toMillis() : 0;
    }

    private static Step<Draft> waitFor(long millis) {
        return new Step.Wait<>(Duration.ofMillis(millis));
    }
}

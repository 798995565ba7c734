package dev.statekit.harness.generate;

import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Ways to make a scenario easier to read, boldest first: fewer steps and events, then plain names and round times. */
final class Simplifications {
    /** Beyond so many events, one at a time is too slow, and they change together or in chunks. */
    private static final int FEW = 48;

    private static final long MILLI = 1000;
    private static final long SECOND = 1000 * MILLI;
    private static final List<Long> LONG_UNITS = List.of(86_400 * SECOND, 3600 * SECOND, 300 * SECOND);
    private static final Pattern PLAIN_KEY = Pattern.compile("[abc]\\d*");
    private static final Pattern PLAIN_ID = Pattern.compile("e\\d+");

    private final Scenario<Sketch> scenario;
    private final List<Step<Sketch>> steps;
    private final List<Sketch> events;

    private Simplifications(Scenario<Sketch> scenario) {
        this.scenario = scenario;
        steps = scenario.steps();
        events = scenario.events().stream().distinct().toList();
    }

    static Stream<Scenario<Sketch>> of(Scenario<Sketch> scenario) {
        Simplifications all = new Simplifications(scenario);
        return Stream.<Supplier<Stream<Scenario<Sketch>>>>of(
                        all::fewerSteps,
                        all::fewerEvents,
                        all::mergedSteps,
                        all::plainNames,
                        all::plainerEvents,
                        all::rounderTimes,
                        all::shorterWaits,
                        all::shorterNames)
                .flatMap(Supplier::get);
    }

    /** Compared left to right. A simplification counts only if it lowers this, so shrinking ends. */
    static long[] weight(Scenario<Sketch> scenario) {
        List<Sketch> events = scenario.events();
        long[] spans = LongStream.concat(
                        events.stream().mapToLong(Simplifications::micros),
                        scenario.steps().stream().mapToLong(Simplifications::waitOf))
                .toArray();
        return new long[] {
            events.size(),
            scenario.steps().size(),
            scenario.idleBatches() ? 0 : 1,
            events.stream().map(Sketch::key).distinct().count(),
            events.stream()
                    .mapToLong(event -> (PLAIN_KEY.matcher(event.key()).matches() ? 0 : 1)
                            + (PLAIN_ID.matcher(event.id()).matches() ? 0 : 1))
                    .sum(),
            events.stream()
                    .mapToLong(event -> event.roll()
                            + event.picks().stream().mapToLong(pick -> pick).sum())
                    .sum(),
            LongStream.of(spans).filter(span -> span % MILLI != 0).count(),
            LongStream.of(spans).filter(span -> span % SECOND != 0).count(),
            LongStream.of(spans).filter(span -> span % unit(span) != 0).count(),
            LongStream.of(spans).filter(span -> span < 0).count(),
            LongStream.of(spans).map(Math::abs).sum(),
            events.stream()
                    .mapToLong(event -> event.key().length() + event.id().length())
                    .sum(),
            events.stream()
                    .flatMapToInt(event -> (event.key() + event.id()).chars())
                    .sum()
        };
    }

    private Stream<Scenario<Sketch>> fewerSteps() {
        int size = steps.size();
        return Stream.concat(
                Stream.of(replace(size / 2, size, List.of()), replace(0, size / 2, List.of())),
                IntStream.range(0, size).mapToObj(i -> replace(size - 1 - i, size - i, List.of())));
    }

    private Stream<Scenario<Sketch>> fewerEvents() {
        Stream<Scenario<Sketch>> byKey = keys().stream()
                .limit(4)
                .map(key -> scenario.mapBatches(batch ->
                        batch.stream().filter(event -> !event.key().equals(key)).toList()));
        // Halves, then quarters, down to single events. Of a long batch, only the first chunks of each size.
        Stream<Scenario<Sketch>> byChunk = IntStream.iterate(
                        Integer.highestOneBit(scenario.events().size()), size -> size > 0, size -> size / 2)
                .boxed()
                .flatMap(size -> eachStep(i -> {
                    List<Sketch> batch = steps.get(i) instanceof Step.Batch<Sketch> found ? found.events() : List.of();
                    return IntStream.iterate(0, from -> from + size <= batch.size(), from -> from + size)
                            .limit(batch.size() > FEW * size ? 3 : FEW)
                            .mapToObj(from -> {
                                List<Sketch> rest = new ArrayList<>(batch);
                                rest.subList(from, from + size).clear();
                                return replace(i, i + 1, List.of(new Step.Batch<>(rest)));
                            });
                }));
        return Stream.concat(byKey, byChunk);
    }

    private Stream<Scenario<Sketch>> mergedSteps() {
        Stream<Scenario<Sketch>> withIdleBatches = Stream.of(new Scenario<>(steps, true));
        return Stream.concat(withIdleBatches, eachStep(i -> {
            Step<Sketch> next = i + 1 < steps.size() ? steps.get(i + 1) : new Step.Restart<>();
            if (steps.get(i) instanceof Step.Batch<Sketch> first && next instanceof Step.Batch<Sketch> second) {
                List<Sketch> both = Stream.concat(first.events().stream(), second.events().stream())
                        .toList();
                return Stream.of(replace(i, i + 2, List.of(new Step.Batch<>(both))));
            }
            return waitOf(steps.get(i)) > 0 && waitOf(next) > 0
                    ? Stream.of(replace(i, i + 2, List.of(waitFor(waitOf(steps.get(i)) + waitOf(next)))))
                    : Stream.empty();
        }));
    }

    private Stream<Scenario<Sketch>> plainerEvents() {
        Stream<Scenario<Sketch>> together = Stream.of(
                scenario.map(event -> event.picking(0, event.picks())),
                scenario.map(event -> event.picking(event.roll(), List.of())));
        return Stream.concat(
                together,
                few(events)
                        .flatMap(event ->
                                plainer(event).map(plain -> scenario.map(each -> each.equals(event) ? plain : each))));
    }

    private Stream<Sketch> plainer(Sketch event) {
        List<Sketch> plainer = new ArrayList<>(List.of(event.named(events.get(0).key(), event.id())));
        smaller(event.roll()).forEach(roll -> plainer.add(event.picking(roll, event.picks())));
        for (int call = 0; call < event.picks().size(); call++) {
            for (int choice : smaller(event.picks().get(call))) {
                List<Integer> picks = new ArrayList<>(event.picks());
                picks.set(call, choice);
                plainer.add(event.picking(event.roll(), picks));
            }
        }
        return plainer.stream();
    }

    /** The first ten numbers, and then ever smaller steps down. */
    private static List<Integer> smaller(int number) {
        IntStream steps = IntStream.iterate(number / 2, step -> step > 0, step -> step / 2);
        return IntStream.concat(IntStream.range(0, Math.min(10, number)), steps.map(step -> number - step))
                .distinct()
                .boxed()
                .toList();
    }

    /** Moves the events from some time on together, which keeps the spans between them, and then one at a time. */
    private Stream<Scenario<Sketch>> rounderTimes() {
        List<Long> times =
                events.stream().map(Simplifications::micros).distinct().sorted().toList();
        Stream<Scenario<Sketch>> together =
                Stream.of(retimed(each -> 0), retimed(each -> each - Math.floorMod(each, MILLI)));
        return Stream.concat(together, few(times).flatMap(time -> {
            int i = times.indexOf(time);
            long before = i == 0 ? 0 : times.get(i - 1);
            return shorter(time - before)
                    .flatMap(span -> Stream.of(
                            retimed(each -> each >= time ? each - time + before + span : each),
                            retimed(each -> each == time ? before + span : each)));
        }));
    }

    private Stream<Scenario<Sketch>> shorterWaits() {
        return eachStep(i -> shorter(waitOf(steps.get(i)))
                .filter(span -> span > 0 && span % MILLI == 0 && waitOf(steps.get(i)) > 0)
                .map(span -> replace(i, i + 1, List.of(waitFor(span)))));
    }

    /** Keeps the order of the IDs, which ties may depend on. */
    private Stream<Scenario<Sketch>> plainNames() {
        List<String> ids = ids();
        UnaryOperator<String> id = pairing(
                ids,
                IntStream.rangeClosed(1, ids.size())
                        .mapToObj(n -> Names.PLAIN_IDS.get(n, 0, 1))
                        .sorted());
        UnaryOperator<String> key =
                pairing(keys(), IntStream.range(0, keys().size()).mapToObj(n -> Names.PLAIN_KEYS.get(n, 0, 1)));
        return eitherRenamed(key, id);
    }

    /** Where the failure needs some awkward text: plain names for the rest, the mildest that will do, and no numbers. */
    private Stream<Scenario<Sketch>> shorterNames() {
        List<Stream<Scenario<Sketch>>> all = new ArrayList<>();
        few(events)
                .forEach(event -> IntStream.range(0, 3).forEach(n -> {
                    all.add(renamed(
                            pairing(List.of(event.key()), Stream.of(Names.PLAIN_KEYS.get(n, 0, 1))), same -> same));
                    all.add(renamed(
                            same -> same, pairing(List.of(event.id()), Stream.of(Names.PLAIN_IDS.get(n + 1, 0, 1)))));
                }));
        all.add(renamed(same -> same, pairing(ids(), Stream.of("B", "a", "b").limit(events.size()))));
        for (String digits : List.of("\\d", "\\d(?!\\d)")) {
            all.add(eitherRenamed(name -> cut(name, digits), name -> cut(name, digits)));
        }
        return all.stream().flatMap(Function.identity());
    }

    private static String cut(String name, String pattern) {
        String rest = name.replaceAll(pattern, "");
        return rest.codePoints().anyMatch(Character::isLetterOrDigit) ? rest : name;
    }

    /** Keys and IDs together, and then each alone. */
    private Stream<Scenario<Sketch>> eitherRenamed(UnaryOperator<String> key, UnaryOperator<String> id) {
        return Stream.of(renamed(key, id), renamed(key, same -> same), renamed(same -> same, id))
                .flatMap(Function.identity());
    }

    /** Nothing, if two keys or two IDs would become one. */
    private Stream<Scenario<Sketch>> renamed(UnaryOperator<String> key, UnaryOperator<String> id) {
        boolean apart = keys().stream().map(key).distinct().count() == keys().size()
                && events.stream().map(Sketch::id).map(id).distinct().count() == events.size();
        return apart
                ? Stream.of(scenario.map(event -> event.named(key.apply(event.key()), id.apply(event.id()))))
                : Stream.empty();
    }

    private static UnaryOperator<String> pairing(List<String> names, Stream<String> newNames) {
        Map<String, String> pairs = new HashMap<>();
        newNames.forEachOrdered(name -> pairs.put(names.get(pairs.size()), name));
        return name -> pairs.getOrDefault(name, name);
    }

    private List<String> ids() {
        return events.stream().map(Sketch::id).sorted().toList();
    }

    private List<String> keys() {
        return events.stream().map(Sketch::key).distinct().toList();
    }

    private static <T> Stream<T> few(List<T> items) {
        return items.size() > FEW ? Stream.empty() : items.stream();
    }

    private static Stream<Long> shorter(long span) {
        long unit = unit(span);
        long count = span / unit;
        long whole = count * unit;
        return Stream.concat(
                        Stream.of(
                                0L, SECOND, whole, whole + unit, count / 2 * unit, count / 8 * 7 * unit, whole - unit),
                        Stream.of(SECOND, MILLI, 1L).flatMap(fine -> Stream.of(whole + fine, span / fine * fine)))
                .filter(each -> each >= 0)
                .distinct();
    }

    /** What a round span of this length is a multiple of. */
    private static long unit(long span) {
        return LONG_UNITS.stream()
                .filter(unit -> Math.abs(span) >= 2 * unit)
                .findFirst()
                .orElse(SECOND);
    }

    /** Times and spans here are in microseconds, and times count from the start of a scenario. */
    private static long micros(Sketch event) {
        return TimeUnit.MICROSECONDS.convert(Duration.between(Scenario.START, event.time()));
    }

    private Scenario<Sketch> retimed(LongUnaryOperator move) {
        return scenario.map(event -> event.at(Scenario.START.plus(move.applyAsLong(micros(event)), ChronoUnit.MICROS)));
    }

    private Stream<Scenario<Sketch>> eachStep(Function<Integer, Stream<Scenario<Sketch>>> candidates) {
        return IntStream.range(0, steps.size()).boxed().flatMap(candidates);
    }

    private Scenario<Sketch> replace(int from, int to, List<Step<Sketch>> by) {
        List<Step<Sketch>> changed = new ArrayList<>(steps.subList(0, from));
        changed.addAll(by);
        changed.addAll(steps.subList(to, steps.size()));
        return scenario.withSteps(changed);
    }

    private static long waitOf(Step<Sketch> step) {
        return step instanceof Step.Wait<Sketch> wait ? wait.duration().toMillis() * MILLI : 0;
    }

    private static Step<Sketch> waitFor(long micros) {
        return new Step.Wait<>(Duration.ofMillis(micros / MILLI));
    }
}

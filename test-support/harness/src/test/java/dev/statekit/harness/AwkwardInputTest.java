package dev.statekit.harness;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.statekit.harness.generate.Draft;
import dev.statekit.harness.generate.ForAll;
import dev.statekit.harness.generate.Scenarios;
import dev.statekit.harness.generate.Text;
import dev.statekit.harness.scenario.Scenario;
import dev.statekit.harness.scenario.Step;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the generators draw with no setting, and what is left of it in a failure. */
class AwkwardInputTest {
    private static final Scenarios<Ping> PINGS = Scenarios.of(Ping::of);

    private static final Map<String, BiPredicate<String, String>> MIX_UPS = Map.of(
            "case",
            String::equalsIgnoreCase,
            "outer spaces",
            (a, b) -> a.strip().equals(b.strip()),
            "hash",
            (a, b) -> a.hashCode() == b.hashCode(),
            "number",
            (a, b) -> (a + " " + b).matches("\\d[\\d.]* \\d[\\d.]*") && Double.parseDouble(a) == Double.parseDouble(b),
            "order of numbers",
            (a, b) -> a.matches("9\\d*") && b.equals("10" + a.substring(1)),
            "prefix",
            (a, b) -> b.startsWith(a + "a"),
            "long text",
            (a, b) -> a.regionMatches(0, b, 0, 256),
            "accents",
            (a, b) -> Normalizer.normalize(a, Normalizer.Form.NFC).equals(b),
            "order of bytes",
            (a, b) -> a.compareTo(b) < 0
                    && Arrays.compareUnsigned(a.getBytes(StandardCharsets.UTF_8), b.getBytes(StandardCharsets.UTF_8))
                            > 0);

    @Test
    void keysAndIdsThatAreEasilyMixedUpMeet() {
        List<Scenario<Ping>> pack = PINGS.withoutBursts().pack(400, 1);
        MIX_UPS.forEach((name, mixUp) -> {
            for (Function<Ping, String> part : List.<Function<Ping, String>>of(Ping::getKey, Ping::getId)) {
                Predicate<List<Ping>> met = pair(
                        (a, b) -> !part.apply(a).equals(part.apply(b)) && mixUp.test(part.apply(a), part.apply(b)));
                assertThat(smallest(PINGS, met).events()).as(name).hasSize(2);
                assertThat(pack).as(name).anyMatch(scenario -> met.test(scenario.events()));
            }
        });
    }

    @Test
    void aKeyAndAnIdJoinedCanBeCutInTwoWays() {
        for (String by : List.of("", "/", "|", ":", ",", "-", " ")) {
            Predicate<List<Ping>> collide =
                    pair((a, b) -> !a.equals(b) && (a.getId() + by + a.getKey()).equals(b.getId() + by + b.getKey()));
            assertThat(smallest(PINGS, collide).events()).hasSize(2);
        }
    }

    @Test
    void awkwardTextStaysOnlyWhereTheFailureNeedsIt() {
        assertThat(smallest(PINGS, pair((a, b) -> b.getKey().equals(a.getKey() + " ")))
                        .events())
                .map(Ping::toString)
                .allMatch(ping -> ping.matches("e[12] a ?@12:00:00 action 0"));
    }

    @Test
    void timesHaveEveryScale() {
        Scenario<Ping> close = smallest(
                PINGS, pair((a, b) -> a.millis() == b.millis() && span(a, b).toNanos() > 0));
        assertThat(close.toString()).contains("a@12:00:00 ", "a@12:00:00.000001 ");

        Scenario<Ping> far = smallest(PINGS, pair((a, b) -> b.millis() - a.millis() > Integer.MAX_VALUE));
        assertThat(far.events()).hasSize(2);
        assertThat(span(far.events().get(0), far.events().get(1)).abs()).isEqualTo(ofDays(25));
    }

    @Test
    void aBurstShrinksToTheSizeThatMattersInFewTries() {
        int[] tries = {0};
        Scenario<Ping> burst = smallest(PINGS, events -> {
            tries[0] += events.size() > 500 ? 1 : 0;
            return events.size() > 1000
                    && events.stream().map(Ping::getKey).distinct().count() < 4;
        });
        assertThat(burst.events())
                .hasSize(1001)
                .allMatch(ping -> ping.toString().matches("e\\d+ a@12:00:00 action 0"));
        assertThat(tries[0]).isLessThan(2000);

        Predicate<List<Ping>> manyKeys =
                events -> events.stream().map(Ping::getKey).distinct().count() > 100;
        assertThat(smallest(PINGS, manyKeys).events()).hasSize(101);
    }

    @Test
    void aPackSharesItsWatermarksAndNoKeyOrId() {
        for (long seed = 0; seed < 10; seed++) {
            Set<String> keys = new HashSet<>();
            Set<String> ids = new HashSet<>();
            Set<List<Long>> fronts = new HashSet<>();
            for (Scenario<Ping> member : PINGS.keys(Text.ANY).ids(Text.ANY).pack(300, seed)) {
                assertThat(member.events().stream().map(Ping::getKey).distinct())
                        .allMatch(keys::add);
                assertThat(member.events()).allMatch(ping -> !ping.getId().isBlank() && ids.add(ping.getId()));
                List<Long> front = new ArrayList<>(List.of(0L));
                for (Step<Ping> step : member.steps()) {
                    if (step instanceof Step.Batch<Ping> batch) {
                        front.add(batch.events().stream()
                                .map(Ping::millis)
                                .reduce(front.get(front.size() - 1), Math::max));
                    }
                }
                fronts.add(front);
            }
            assertThat(fronts).hasSize(1);
        }
    }

    @Test
    void textThatIsBuiltFromADraftCanBeReadBack() {
        assertThat(drawn(Scenarios.of(draft -> draft.key() + " " + draft.id())))
                .allMatch(line -> line.matches("(?U)\\p{Alnum}+ \\p{Alnum}+"));
        assertThat(drawn(PINGS)).allMatch(ping -> (ping.getKey() + ping.getId()).matches("[^\"\\\\\\p{Cntrl}]+"));
        assertThat(drawn(PINGS.tame()))
                .allMatch(ping -> ping.toString().matches("e\\d+ [abc]@[\\d:]+(\\.\\d{1,3})? .*"));
    }

    @Test
    void picksAreIndependentAndEachShrinks() {
        Integer[] many = IntStream.range(0, 5000).boxed().toArray(Integer[]::new);
        Function<Draft, List<Integer>> maker =
                draft -> List.of(draft.pick(0, 1), draft.pick(0, 1), draft.pick(0, 1, 2, 3), draft.pick(many));
        Scenarios<List<Integer>> picks = Scenarios.of(maker);

        assertThat(drawn(picks).stream().map(each -> each.subList(0, 3)).distinct())
                .hasSize(16);
        assertThat(smallest(picks, events -> events.stream().anyMatch(e -> e.get(1) == 1 && e.get(3) >= 4000))
                        .events())
                .containsExactly(List.of(0, 1, 0, 4000));
    }

    @Test
    void aRedeliveryPicksTheSame() {
        List<String> events = Scenarios.of(draft -> draft.id() + " " + draft.pick(1, 2, 3) + draft.pick(1, 2, 3))
                .withRedeliveries()
                .pack(100, 1)
                .stream()
                .flatMap(scenario -> scenario.events().stream())
                .toList();
        assertThat(events.stream().distinct().map(event -> event.split(" ", -1)[0]))
                .doesNotHaveDuplicates()
                .hasSizeLessThan(events.size());
    }

    private static Duration span(Ping from, Ping to) {
        return Duration.between(from.getAt(), to.getAt());
    }

    private static Predicate<List<Ping>> pair(BiPredicate<Ping, Ping> test) {
        return events -> events.size() < 100
                && events.stream().anyMatch(a -> events.stream().anyMatch(b -> test.test(a, b)));
    }

    private static <I> List<I> drawn(Scenarios<I> scenarios) {
        List<I> events = new ArrayList<>();
        ForAll.of(scenarios.arbitrary()).check(300, 1, scenario -> events.addAll(scenario.events()));
        return events;
    }

    private static <I> Scenario<I> smallest(Scenarios<I> scenarios, Predicate<List<I>> fails) {
        List<Scenario<I>> failed = new ArrayList<>();
        Throwable found = catchThrowable(() -> ForAll.of(scenarios.arbitrary())
                .shrinkingFor(Duration.ofMinutes(1))
                .check(2000, 1, scenario -> {
                    if (fails.test(scenario.events())) {
                        failed.add(scenario);
                        throw new AssertionError("found");
                    }
                }));
        assertThat(found).isInstanceOf(AssertionError.class);
        return failed.get(failed.size() - 1);
    }
}

package dev.statekit.specs.chains;

import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import dev.statekit.harness.rules.Rule;
import dev.statekit.harness.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chains of one event each, which an ID that is made carelessly from keys, event IDs or times cannot tell apart. */
public final class LookAlikes {
    /** With this gap or timeout, no two of the events are in one chain. */
    public static final Duration GAP = Duration.ofMillis(1);

    private static final List<String> SEPARATORS = Stream.concat(
                    Stream.of("", "\t", "\n", "::", "--", "__", "||", "->"),
                    IntStream.rangeClosed(' ', '~')
                            .filter(character -> !Character.isLetterOrDigit(character))
                            .mapToObj(Character::toString))
            .toList();

    /** Pairs that are the same in one case, as numbers, by hashCode, by CRC-32, without accents, or cut short. */
    private static final List<String> TEXTS = Stream.concat(
                    Stream.of(
                            "ab",
                            "AB",
                            "7",
                            "007",
                            "Aa",
                            "BB",
                            "plumless",
                            "buckeroo",
                            "\u00E9",
                            "\u00E8",
                            "e\u0301",
                            "ab ",
                            "a%2Fb",
                            "a\\/b",
                            "a//b",
                            "x".repeat(2000) + "a",
                            "x".repeat(2000) + "b"),
                    SEPARATORS.stream().skip(1).map(separator -> "a" + separator + "b"))
            .toList();

    /** Times that are the same as a chain's start on a clock face, in a calendar, or in 32 bits. */
    private static final List<Duration> WRAPS = List.of(
            Duration.ofSeconds(1),
            Duration.ofMinutes(1),
            Duration.ofHours(1),
            Duration.ofHours(12),
            Duration.ofDays(1),
            Duration.ofMillis(1L << 32),
            Duration.ofDays(365));

    /** Random keys start with this, and the key that is just this has random times. */
    private static final String RANDOM = "random";

    /** 32 bits in decimal digits, with a sign, count as about 37. The random times hold 42. */
    private static final double LEAST_BITS = 39.5;

    private LookAlikes() {}

    /** Many keys at one time, and then two keys at many times. The clock keeps up with the events. */
    public static Scenario<Event> chains() {
        List<Event> first = new ArrayList<>(List.of(Events.event("e", "a", 0)));
        SEPARATORS.forEach(separator -> addJoins(separator, first));
        SortedMap<Long, Event> later = new TreeMap<>();
        for (String text : TEXTS) {
            first.add(Events.event("0" + text + "k", text, 0));
            add(text, "a", 3L * (later.size() + 1), later);
        }
        WRAPS.forEach(wrap -> add("w" + later.size(), "a", wrap.toMillis(), later));
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            first.add(Events.event(noise(random), RANDOM + noise(random), 0));
            add(noise(random), RANDOM, random.nextLong(1L << 42), later);
        }
        add("last", "z", later.lastKey() + 1000, later);

        Scenario<Event> scenario = Scenario.ofBatches(List.of(first));
        long now = 0;
        for (Map.Entry<Long, Event> next : later.entrySet()) {
            scenario = scenario.thenWait(Duration.ofMillis(next.getKey() - now)).thenBatch(next.getValue());
            now = next.getKey();
        }
        return scenario;
    }

    /**
     * For a run of {@link #chains}: IDs have enough forms to go round, among keys and within one. Two chains would meet
     * on a good 32-bit hash only in a far longer run, so this counts the characters that occur in each place.
     */
    public static <I, O> Rule<I, O> idsAreNoShortHashes(Function<O, String> key, Function<O, String> chainId) {
        return trace -> trace.output().stream()
                .filter(row -> key.apply(row).startsWith(RANDOM))
                .collect(partitioningBy(row -> key.apply(row).equals(RANDOM), mapping(chainId, toList())))
                .forEach((oneKey, ids) -> {
                    if (bits(ids) < LEAST_BITS) {
                        throw new AssertionError(
                                "Broken rule: Different chains have different IDs.\n\nThe IDs of "
                                        + (oneKey ? "one key's chains" : "chains that start at one time") + ", such as "
                                        + ids.stream().distinct().limit(2).toList()
                                        + ",\ndiffer in about 32 bits or fewer. Among 100,000 such chains, two will most likely share an ID.");
                    }
                });
    }

    private static double bits(List<String> ids) {
        Map<Integer, Set<Character>> places = new HashMap<>();
        for (String id : ids) {
            for (int place = 0; place < id.length(); place++) {
                places.computeIfAbsent(place, unused -> new HashSet<>()).add(id.charAt(place));
            }
        }
        return places.values().stream()
                .mapToDouble(seen -> Math.log(seen.size()) / Math.log(2))
                .sum();
    }

    private static void add(String id, String key, long millis, Map<Long, Event> byTime) {
        byTime.put(millis, Events.event(id, key, millis / 1000.0));
    }

    /** Pairs that join to one text, in either order: plainly, with the separator doubled, or with it escaped. */
    private static void addJoins(String by, List<Event> events) {
        for (String shape : List.of("x~x x x x~x", "x~ x x ~x", "x~x\\ x x\\ x~x")) {
            for (int idAt = 0; idAt < 2 && (!by.isEmpty() || shape.startsWith("x~x ")); idAt++) {
                String word = "j" + events.size();
                List<String> parts = Stream.of(shape.split(" ", -1))
                        .map(part -> part.replace("x", word).replace("~", by))
                        .toList();
                events.add(Events.event(parts.get(idAt), parts.get(1 - idAt), 0));
                events.add(Events.event(parts.get(2 + idAt), parts.get(3 - idAt), 0));
            }
        }
    }

    private static String noise(Random random) {
        return new UUID(random.nextLong(), random.nextLong()).toString().replace("-", "");
    }
}

package dev.statekit.specs.chains;

import dev.statekit.harness.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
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
            Duration.ofDays(365),
            Duration.ofDays(36_524));

    private LookAlikes() {}

    /** Many keys at one time, and then one key at many times. The clock keeps up with the events. */
    public static Scenario<Event> chains() {
        List<Event> first = new ArrayList<>(List.of(Events.event("e", "a", 0)));
        for (String separator : SEPARATORS) {
            addJoins(separator, first);
        }
        TEXTS.forEach(text -> first.add(Events.event("0" + text + "k", text, 0)));
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            first.add(Events.event(noise(random), noise(random), 0));
        }

        Scenario<Event> scenario = Scenario.ofBatches(List.of(first));
        long now = 0;
        for (int i = 0; i < TEXTS.size() + WRAPS.size(); i++) {
            long next = i < TEXTS.size() ? now + 3 : WRAPS.get(i - TEXTS.size()).toMillis();
            scenario = scenario.thenWait(Duration.ofMillis(next - now))
                    .thenBatch(Events.event(i < TEXTS.size() ? TEXTS.get(i) : "w" + i, "a", next / 1000.0));
            now = next;
        }
        return scenario.thenBatch(Events.event("last", "z", now / 1000.0 + 1));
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

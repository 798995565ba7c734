package dev.statekit.harness.generate;

import static dev.statekit.harness.generate.Schedule.pick;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A family of keys or IDs that careless code takes for each other, or puts in the wrong order. A number takes the place
 * of each {@code $}, which makes the family endless and keeps the members of a pack apart.
 */
record Names(List<String> shapes) {
    static final Names PLAIN_KEYS = of("a$", "b$", "c$");
    static final Names PLAIN_IDS = of("e$");

    /** With no place for a number, so only one member of a pack can have them. */
    static final Names BLANK_KEYS = of("", " ", "null");

    private static final String LONG = "x".repeat(300);

    private static final List<Names> LOOK_ALIKES = List.of(
            of("a$", "A$", "b$", "B$"),
            of("7$", "007$", "7$.0"),
            of("9$", "10$", "09$", "-9$"),
            of("AaAa$", "AaBB$", "BBAa$"),
            of(LONG + "a$", LONG + "b$", LONG + "$"),
            of("a$", " a$", "a$ "),
            of("\u00E9$", "e\u0301$", "e$", "\u00E8$"),
            // UTF-16 puts the first of these last, and UTF-8 puts it first.
            of("\uFF41$", "\uD840\uDC00$", "\uD840\uDC01$", "\uD83D\uDE00$"),
            of("a$\"", "a$\\", "a$'", "a$\n"));

    /** Each is a prefix of the next, and a key and an ID of these, joined, can be cut in two ways. */
    private static final List<Names> JOINED = Stream.of("", "/", "|", ":", ",", "-", " ", "_", "#", "@", ".", ";", "\t")
            .map(by -> of("a$", "a$" + by + "a$", "a$" + by + "a$" + by + "a$"))
            .toList();

    private static final Map<Text, List<List<Names>>> BY_TEXT = Arrays.stream(Text.values())
            .collect(Collectors.toMap(
                    Function.identity(), text -> List.of(allowed(LOOK_ALIKES, text), allowed(JOINED, text))));

    /** A family that the text allows, in a random order. */
    static Names draw(Text text, Random random) {
        List<Names> families = BY_TEXT.getOrDefault(text, List.of()).get(random.nextInt(4) == 0 ? 1 : 0);
        return pick(families, random).shuffled(random);
    }

    Names shuffled(Random random) {
        List<String> shuffled = new ArrayList<>(shapes);
        Collections.shuffle(shuffled, random);
        return new Names(shuffled);
    }

    /** Differs for each index, and between the members of a pack whatever their families. */
    String get(int index, int member, int members) {
        long number = (long) (index / shapes.size()) * members + member;
        return shapes.get(index % shapes.size()).replace("$", number == 0 ? "" : Long.toString(number));
    }

    private static List<Names> allowed(List<Names> families, Text text) {
        return families.stream()
                .map(family -> new Names(family.shapes.stream()
                        .filter(shape -> shape.replace("$", "").codePoints().allMatch(text::allows))
                        .toList()))
                .filter(family -> family.shapes.size() > 1)
                .toList();
    }

    private static Names of(String... shapes) {
        return new Names(List.of(shapes));
    }
}

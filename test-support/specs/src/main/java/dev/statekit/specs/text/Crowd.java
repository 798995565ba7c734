package dev.statekit.specs.text;

import java.util.List;
import java.util.stream.Stream;

/** Keys for one batch that shows whether a wiring filters, cleans or caps what passes through it. */
public final class Crowd {
    /** Past the round numbers at which people cap rows, keys or a buffer. */
    public static final int PAST_A_CAP = 10_300;

    /** Past the smaller of those, for where the larger would be slow. */
    public static final int PAST_A_SMALL_CAP = 1_100;

    /** More than 16 bits can count. */
    public static final int PAST_A_SHORT = 66_000;

    /** Blank by one definition or another, or easily taken for noise. */
    private static final List<String> DROPPABLE = List.of(
            "",
            " ",
            "\t",
            "\0",
            "\u001F",
            "\u00A0",
            "\u200B",
            "\uFEFF",
            "\u3000",
            "null",
            "NULL",
            "-",
            "0",
            "-1",
            "#a",
            "_a",
            "the",
            "test",
            "unknown",
            "anonymous",
            "bot",
            "\u0130",
            "\u00DF",
            "\u0667",
            "\uD842\uDFB7",
            "z".repeat(5000));

    private Crowd() {}

    /** This many different texts, the awkward ones first. */
    public static List<String> keys(int size) {
        Stream<String> awkward =
                Stream.concat(DROPPABLE.stream(), LookAlikes.all().limit(52));
        return Stream.concat(awkward, Stream.iterate(0, n -> n + 1).map(n -> "n" + n))
                .limit(size)
                .toList();
    }
}

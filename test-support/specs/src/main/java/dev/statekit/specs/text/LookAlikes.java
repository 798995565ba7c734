package dev.statekit.specs.text;

import java.util.List;
import java.util.stream.Stream;

/** The harness draws a few awkward keys for each of many scenarios. A check with one table needs every kind at once. */
public final class LookAlikes {
    private static final String LONG = "y".repeat(300);

    /** A number takes the place of each {@code $}. */
    private static final List<String> SHAPES = List.of(
            "k$",
            "K$",
            " k$",
            "k$ ",
            "$",
            "00$",
            "$.0",
            "Aa$",
            "BB$",
            "k$,k$",
            "k$|k$",
            "k$/k$",
            "k$:k$",
            "k$-k$",
            "k$_k$",
            "k$%",
            "k$'",
            "k$\"",
            "k$\\",
            "k$\n",
            "\u00E9$",
            "e\u0301$",
            "\uFF4B$",
            "\uD83D\uDE00$",
            LONG + "a$",
            LONG + "b$");

    private LookAlikes() {}

    /** Texts without end, all different, that careless code takes for each other, splits or fails to quote. */
    public static Stream<String> all() {
        return Stream.iterate(1, n -> n + 1)
                .flatMap(n -> SHAPES.stream().map(shape -> shape.replace("$", n.toString())));
    }
}

package dev.statekit.harness.internals.picture;

import java.util.List;

/**
 * The colours of pictures: a dark shade for text and lines, and a pale one to put behind it. No meaning rests on colour
 * alone.
 */
public enum Ink {
    PLAIN("#1f2328", "#ffffff"),
    FAINT("#59636e", "#f3f5f7"),
    GRID("#d1d9e0", "#ffffff"),
    WRONG("#c01c28", "#ffeceb"),
    RIGHT("#116329", "#e2f8e7"),
    NOTICE("#8a4b00", "#fff4d1"),
    WATER("#0a6c9e", "#d7eefa"),
    VIOLET("#6639ba", "#eee6fd"),
    ORANGE("#b04a00", "#ffe9d6"),
    TEAL("#0b6b66", "#d9f4f1"),
    PINK("#a3266f", "#fde4f2"),
    NAVY("#23409a", "#e1e8fc");

    private static final List<Ink> SERIES = List.of(VIOLET, TEAL, ORANGE, NAVY, PINK);

    final String dark;
    final String pale;

    Ink(String dark, String pale) {
        this.dark = dark;
        this.pale = pale;
    }

    /** Colours that tell keys or writers apart, and mean nothing else. */
    public static Ink series(int index) {
        return SERIES.get(index % SERIES.size());
    }
}

package dev.statekit.harness.internals.picture;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Fits anyone's text into a picture. Widths are in the columns of a fixed-width font. */
public final class Labels {
    private static final int FIRST_WIDE_CHARACTER = 0x2E80;

    private Labels() {}

    /** One line, cut if it is too wide. */
    public static String fit(String text, int columns) {
        return wrap(text, columns, 1).get(0);
    }

    /** At least one line and at most {@code most}, with unseen characters, line breaks too, spelt out. */
    public static List<String> wrap(String text, int columns, int most) {
        List<String> lines = new ArrayList<>();
        String rest = visible(StringUtils.left(text, 2 * columns * most + 2));
        while (width(rest) > columns) {
            if (lines.size() == most - 1) {
                rest = rest.substring(0, end(rest, columns - 1)) + "…";
                break;
            }
            int end = end(rest, columns);
            int space = rest.lastIndexOf(' ', end);
            boolean atSpace = space > end / 2;
            lines.add(rest.substring(0, atSpace ? space : end));
            rest = rest.substring(atSpace ? space + 1 : end);
        }
        lines.add(rest);
        return lines;
    }

    public static int width(String line) {
        int width = 0;
        for (int i = 0; i < line.length(); i++) {
            width += columns(line.charAt(i));
        }
        return width;
    }

    /** A tab or a no-break space can be the very fault, and XML has no way to hold most control characters. */
    static String visible(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int point = text.codePointAt(i);
            int named = "\t\n\r".indexOf(point);
            if (named >= 0) {
                shown.append('\\').append("tnr".charAt(named));
            } else if (isUnseen(point)) {
                for (char unit : Character.toChars(point)) {
                    shown.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            } else {
                shown.appendCodePoint(point);
            }
        }
        return shown.toString();
    }

    private static boolean isUnseen(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL, Character.FORMAT, Character.SURROGATE, Character.UNASSIGNED -> true;
            default -> point != ' ' && Character.isSpaceChar(point);
        };
    }

    /** Where the part that fits ends. The second half of a surrogate pair has no width, so it stays with the first. */
    private static int end(String text, int columns) {
        int end = 0;
        for (int used = 0; end < text.length() && used + columns(text.charAt(end)) <= columns; end++) {
            used += columns(text.charAt(end));
        }
        return end;
    }

    private static int columns(char unit) {
        return Character.isLowSurrogate(unit) ? 0 : unit < FIRST_WIDE_CHARACTER ? 1 : 2;
    }
}

package dev.statekit.harness.internals.picture;

import org.apache.commons.text.StringEscapeUtils;

/**
 * Builds one SVG element. It has no IDs, classes or styles, so any number can share a page, and all text is escaped. A
 * text's {@code y} is the top of its line.
 */
public final class Canvas {
    /** The width of a character. The common fixed-width fonts are this wide or a little narrower. */
    public static final int COLUMN = 8;

    public static final int LINE = 22;
    public static final int MARGIN = 20;
    private static final int BASELINE = 15;
    private static final int MOST_LINES = 12;

    private final StringBuilder body = new StringBuilder();

    public void text(int x, int y, String text, Ink ink) {
        write(x, y, ink, "", escape(text));
    }

    public void bold(int x, int y, String text, Ink ink) {
        write(x, y, ink, " font-weight='bold'", escape(text));
    }

    /** Text that rises to the right from this point, for an axis. */
    void slanted(int x, int y, String text, Ink ink) {
        write(x, y - BASELINE, ink, " font-size='11' transform='rotate(-40 " + x + " " + y + ")'", escape(text));
    }

    /** Plain text whose middle part stands out. */
    void stressed(int x, int y, String before, String middle, String after, Ink ink) {
        String stress = "<tspan font-weight='bold' text-decoration='underline' fill='" + ink.dark + "'>";
        write(x, y, Ink.PLAIN, "", escape(before) + stress + escape(middle) + "</tspan>" + escape(after));
    }

    /** Wraps text to a picture of this width, and returns the {@code y} below it. */
    public int paragraph(int y, int width, String text, Ink ink, boolean bold) {
        int next = y;
        for (String part : text.lines().limit(MOST_LINES).toList()) {
            for (String line : Labels.wrap(part, (width - 2 * MARGIN) / COLUMN, MOST_LINES / 2)) {
                write(MARGIN, next, ink, bold ? " font-weight='bold'" : "", escape(line));
                next += LINE;
            }
        }
        return next;
    }

    /** A pale area with a dark edge. */
    public void box(int x, int y, int width, int height, Ink ink) {
        rectangle(x, y, width, height, "rx='5' fill='" + ink.pale + "' stroke='" + ink.dark + "'");
    }

    /** A pale area with no edge. */
    public void shade(int x, int y, int width, int height, Ink ink) {
        rectangle(x, y, width, height, "fill='" + ink.pale + "'");
    }

    /** A word in a box, one line high. Returns the {@code x} after it. */
    public int chip(int x, int y, String word, Ink ink) {
        int width = (Labels.width(word) + 1) * COLUMN + 2;
        box(x, y + 2, width, LINE - 4, ink);
        bold(x + 5, y, word, ink);
        return x + width;
    }

    public void line(int x1, int y1, int x2, int y2, Ink ink) {
        path(x1, y1, x2, y2, ink, "");
    }

    public void thickLine(int x1, int y1, int x2, int y2, Ink ink) {
        path(x1, y1, x2, y2, ink, " stroke-width='2' stroke-linecap='square'");
    }

    public void dashes(int x1, int y1, int x2, int y2, Ink ink) {
        path(x1, y1, x2, y2, ink, " stroke-dasharray='4 4'");
    }

    void dot(int x, int y, Ink ink) {
        body.append("<circle cx='" + x + "' cy='" + y + "' r='6' stroke='#fff' fill='" + ink.dark + "'/>\n");
    }

    void cross(int x, int y, Ink ink) {
        thickLine(x - 4, y - 4, x + 4, y + 4, ink);
        thickLine(x - 4, y + 4, x + 4, y - 4, ink);
    }

    /** The element, on white whatever the page's colour. The title is what a screen reader says. */
    public String svg(int width, int height, String title) {
        return "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='" + width + "' height='" + height
                + "' viewBox='0 0 " + width + " " + height
                + "' font-family='Menlo, Consolas, DejaVu Sans Mono, monospace' font-size='13'>\n<title>"
                + escape(Labels.fit(title, 200)) + "</title>\n<rect width='100%' height='100%' fill='#fff'/>\n" + body
                + "</svg>\n";
    }

    static String escape(String text) {
        return StringEscapeUtils.escapeXml10(text);
    }

    private void write(int x, int y, Ink ink, String attributes, String markup) {
        body.append("<text xml:space='preserve' x='" + x + "' y='" + (y + BASELINE) + "' fill='" + ink.dark + "'"
                + attributes + ">" + markup + "</text>\n");
    }

    private void rectangle(int x, int y, int width, int height, String attributes) {
        body.append("<rect x='" + x + "' y='" + y + "' width='" + width + "' height='" + height + "' " + attributes
                + "/>\n");
    }

    private void path(int x1, int y1, int x2, int y2, Ink ink, String attributes) {
        body.append("<path d='M" + x1 + " " + y1 + "L" + x2 + " " + y2 + "' stroke='" + ink.dark + "'" + attributes
                + "/>\n");
    }
}

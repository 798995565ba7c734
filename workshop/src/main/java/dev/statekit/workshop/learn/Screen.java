package dev.statekit.workshop.learn;

import java.io.PrintWriter;
import picocli.CommandLine.Help.Ansi;

/** Prints in colour on a terminal, and plainly elsewhere or under {@code NO_COLOR}. */
record Screen(PrintWriter out, boolean inColour) {

    Screen(PrintWriter out) {
        this(out, Ansi.AUTO.enabled());
    }

    void plain(String text) {
        out.println(text);
    }

    void good(String text) {
        out.println(paint("32", text));
    }

    void bad(String text) {
        out.println(paint("31", text));
    }

    void title(String text) {
        out.println(paint("1", text));
    }

    /** A failure report, with its rule and its arrow picked out. */
    void report(String text) {
        text.lines()
                .forEach(line -> out.println(
                        line.startsWith("-->") || line.startsWith("Broken rule") ? paint("1;31", line) : line));
    }

    void clear() {
        out.println(inColour ? "\u001B[2J\u001B[H" : "");
    }

    private String paint(String code, String text) {
        return inColour ? "\u001B[" + code + "m" + text + "\u001B[0m" : text;
    }
}

package dev.statekit.workshop.grade;

import java.io.PrintWriter;
import picocli.CommandLine.Help.Ansi;

/** A bar that redraws itself on a terminal. In a log, only the notes appear. */
final class ProgressBar {
    private static final int WIDTH = 30;

    private final PrintWriter out;
    private final int total;
    private final boolean onTerminal = Ansi.AUTO.enabled();
    private int done;

    ProgressBar(PrintWriter out, int total) {
        this.out = out;
        this.total = total;
        draw();
    }

    synchronized void step() {
        done++;
        draw();
    }

    /** A learner chooses a submission's name, so it may not steer the terminal or start a line of a CI log. */
    synchronized void note(String line) {
        out.println((onTerminal ? "\r\u001B[K" : "") + "[" + done + "/" + total + "] "
                + line.replaceAll("\\p{Cntrl}", "?"));
        draw();
    }

    private void draw() {
        if (onTerminal && done < total) {
            int filled = WIDTH * done / total;
            out.print("\r[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + done + "/" + total + " lessons");
            out.flush();
        }
    }
}

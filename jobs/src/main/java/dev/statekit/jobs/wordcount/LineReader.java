package dev.statekit.jobs.wordcount;

import dev.statekit.jobs.cli.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Copies whole lines into the journal, and has each piece there before it reads the next. */
final class LineReader {
    static final int PIECE = 1 << 18;
    private static final int LONGEST_LINE = 10_000_000;

    private final Reader text;
    private final Journal journal;
    private final StringBuilder unlogged = new StringBuilder();
    /** How much of that is whole lines. */
    private int whole;

    private long lines;

    LineReader(InputStream bytes, Journal journal) {
        // Bad bytes become NUL, which no text has, so the lines before them survive. It gives UTF-16 away too.
        text = new InputStreamReader(
                bytes,
                StandardCharsets.UTF_8
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith("\0"));
        this.journal = journal;
    }

    void readToEnd() throws IOException, InterruptedException {
        char[] buffer = new char[PIECE];
        char previous = '\n';
        for (int length = read(buffer); length >= 0; length = read(buffer)) {
            for (int at = 0; at < length; previous = buffer[at++]) {
                char next = buffer[at];
                if (next == '\0' || unlogged.length() - whole > LONGEST_LINE) {
                    logWholeLines();
                    throw stopped(
                            next == '\0'
                                    ? "is not UTF-8, or has a NUL character"
                                    : "has more than ten million characters");
                }
                // Files that are joined bring a byte order mark each.
                if (next != '\uFEFF' || unlogged.length() > whole) {
                    unlogged.append(next);
                }
                if (next == '\n' || next == '\r') {
                    whole = unlogged.length();
                    lines += next == '\n' && previous == '\r' ? 0 : 1;
                }
            }
            logWholeLines();
        }
        whole = unlogged.length();
        logWholeLines();
    }

    private int read(char[] buffer) {
        try {
            return text.read(buffer);
        } catch (IOException e) {
            throw stopped("did not arrive (" + e.getMessage() + ")");
        }
    }

    private void logWholeLines() throws IOException, InterruptedException {
        String piece = unlogged.substring(0, whole);
        if (!piece.isBlank()) {
            journal.log(piece);
        }
        unlogged.delete(0, whole);
        whole = 0;
    }

    private BadInput stopped(String why) {
        return new BadInput(String.format(
                Locale.ROOT,
                "Line %d of the input %s. The lines before it are counted, and none from there on.",
                lines + 1,
                why));
    }
}

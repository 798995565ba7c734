package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A UTF-8 file that is read several times, and the wording of errors about it. */
final class TextFile {
    private static final int HEAD_CHARS = 4096;
    private static final int SHOWN_CHARS = 60;

    private final Path path;
    private final BasicFileAttributes atFirst;

    TextFile(Path path) {
        this.path = path;
        atFirst = attributes();
        if (atFirst.isDirectory()) {
            throw error("is a folder. Name a CSV or JSON Lines file.");
        }
        if (!atFirst.isRegularFile()) {
            throw error("is a pipe or a device, and the input is read more than once. Save it as a file first.");
        }
    }

    Path path() {
        return path;
    }

    /** The text after any byte-order mark. */
    BufferedReader open() throws IOException {
        requireUnchanged();
        BufferedReader text = Files.newBufferedReader(path);
        try {
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            return text;
        } catch (IOException e) {
            text.close();
            throw e;
        }
    }

    /** Enough of the start to tell the format. */
    String head() {
        try (BufferedReader text = open()) {
            char[] head = new char[HEAD_CHARS];
            return new String(head, 0, Math.max(0, text.read(head)));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Callers match the rows of two readings by position, so a file that changes would give a wrong result. */
    void requireUnchanged() {
        BasicFileAttributes now = attributes();
        if (now.size() != atFirst.size() || !now.lastModifiedTime().equals(atFirst.lastModifiedTime())) {
            throw changed();
        }
    }

    BadInput changed() {
        return error("changed while it was being read. Run again when nothing is writing to it.");
    }

    BadInput error(String predicate) {
        return new BadInput(path + " " + predicate);
    }

    BadInput error(long line, String cause) {
        return new BadInput(path + ", line " + line + ": " + cause);
    }

    BadInput unreadable(IOException e) {
        if (e instanceof CharacterCodingException) {
            return error("is not UTF-8 text. Save it as UTF-8 (in a spreadsheet: \"CSV UTF-8\").");
        }
        if (e instanceof NoSuchFileException) {
            return error("does not exist.");
        }
        return error("cannot be read: " + reason(e));
    }

    static String reason(IOException e) {
        return e instanceof AccessDeniedException ? "permission denied." : e.getMessage() + ".";
    }

    /** A user's text for a message: short, on one line, and unable to steer the terminal. */
    static String quote(String text) {
        String shown = text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text;
        return '"' + printable(shown) + '"';
    }

    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", "?");
    }

    private BasicFileAttributes attributes() {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }
}

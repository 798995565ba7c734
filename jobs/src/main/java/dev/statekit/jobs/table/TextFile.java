package dev.statekit.jobs.table;

import dev.statekit.jobs.cli.BadInput;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.BOMInputStream;

/** A UTF-8 file, perhaps gzipped, that is read several times, and the wording of errors about it. */
final class TextFile {
    private static final int HEAD_CHARS = 4096;
    private static final int SHOWN_CHARS = 60;

    private final Path path;
    private final BasicFileAttributes atFirst;

    TextFile(Path path) {
        this.path = path;
        atFirst = attributes();
        if (!atFirst.isRegularFile()) {
            throw error("is a pipe or a device, and the input is read more than once. Save it as a file first.");
        }
    }

    String source() {
        return path + ", line";
    }

    /** What the file is, if it is known not to be text. */
    Optional<String> kind() {
        try (InputStream in = bytes()) {
            return FileKinds.of(path, in.readNBytes(HEAD_CHARS));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The text after any byte-order mark. */
    BufferedReader open() throws IOException {
        requireUnchanged();
        InputStream unmarked = BOMInputStream.builder().setInputStream(bytes()).get();
        return new BufferedReader(new InputStreamReader(unmarked, StandardCharsets.UTF_8.newDecoder()));
    }

    /** Enough of the start to tell the format. Refuses a file that is not text. */
    String head() {
        kind().ifPresent(kind -> {
            throw error("is " + kind + ", which is not read here. Unpack or export it as CSV or JSON Lines.");
        });
        try (BufferedReader text = open()) {
            char[] start = new char[HEAD_CHARS];
            String head = new String(start, 0, Math.max(0, text.read(start)));
            if (head.indexOf('\0') >= 0) {
                throw error("holds NUL bytes, so it is damaged or is not UTF-8 text. Save it again as UTF-8.");
            }
            return head;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The JDK's own gzip reader would take a damaged later member for the end of the file. */
    private InputStream bytes() throws IOException {
        InputStream in = new BufferedInputStream(Files.newInputStream(path));
        try {
            in.mark(2);
            byte[] start = in.readNBytes(2);
            in.reset();
            return GzipCompressorInputStream.matches(start, start.length)
                    ? GzipCompressorInputStream.builder()
                            .setInputStream(in)
                            .setDecompressConcatenated(true)
                            .get()
                    : in;
        } catch (IOException e) {
            in.close();
            throw e;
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
        return new BadInput(source() + " " + line + ": " + cause);
    }

    BadInput unreadable(IOException e) {
        if (e instanceof CharacterCodingException) {
            return error("is not UTF-8 text. Save it as UTF-8 (in a spreadsheet: \"CSV UTF-8\").");
        }
        if (e instanceof EOFException) {
            return error("is a gzip file that was cut short.");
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

package dev.statekit.local;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a file so that a reader, or a crash, finds the old one or the new and never a part. */
public final class WholeFile {
    private WholeFile() {}

    /** Each process has a draft of its own. It is hidden, so nothing takes it for a source or a report. */
    public static void write(Path file, byte[] bytes) throws IOException {
        Path draft = file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
        Files.move(Files.write(draft, bytes), file, StandardCopyOption.ATOMIC_MOVE);
    }

    public static void write(Path file, String text) throws IOException {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }
}

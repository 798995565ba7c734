package dev.statekit.jobs.wordcount;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a file whole, so that not even a power cut undoes it. The next run overwrites the draft that a kill leaves. */
final class Durable {
    private Durable() {}

    static void write(Path file, byte[] bytes) throws IOException {
        Path draft = Files.write(file.resolveSibling("." + file.getFileName() + ".tmp"), bytes);
        sync(draft, StandardOpenOption.WRITE);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        // Windows cannot open a folder.
        if (File.separatorChar == '/') {
            sync(file.resolveSibling("."), StandardOpenOption.READ);
        }
    }

    private static void sync(Path path, StandardOpenOption mode) throws IOException {
        try (FileChannel channel = FileChannel.open(path, mode)) {
            channel.force(true);
        }
    }
}

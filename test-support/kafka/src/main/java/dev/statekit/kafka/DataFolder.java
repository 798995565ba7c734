package dev.statekit.kafka;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.common.utils.Utils;

/** The folder of one in-process broker, locked against any other. */
final class DataFolder implements AutoCloseable {
    /** Asked before the file lock: closing a second channel to that file would drop this process's lock on it. */
    private static final Set<Path> OPEN = new HashSet<>();

    private final Path root;
    private final FileChannel lock;
    private final boolean kept;

    private DataFolder(Path root, FileChannel lock, boolean kept) {
        this.root = root;
        this.lock = lock;
        this.kept = kept;
    }

    static DataFolder temporary() {
        try {
            return locked(Files.createTempDirectory("statekit-kafka-"), false);
        } catch (IOException e) {
            throw new BrokerException("Cannot make a temporary folder for Kafka", e);
        }
    }

    static DataFolder kept(Path folder) {
        if (Files.isRegularFile(folder)) {
            throw new BrokerException(folder + " is a file. Kafka's data needs a folder.");
        }
        try {
            return locked(Files.isDirectory(folder) ? folder : Files.createDirectories(folder), true);
        } catch (IOException e) {
            throw new BrokerException("Cannot keep Kafka's data in " + folder, e);
        }
    }

    private static synchronized DataFolder locked(Path folder, boolean kept) throws IOException {
        Path root = folder.toRealPath();
        if (root.toString().contains(",")) {
            throw new BrokerException("Kafka cannot keep its data in " + root + ", because the path has a comma.");
        }
        if (!OPEN.contains(root)) {
            FileChannel lock = FileChannel.open(root.resolve("kafka.lock"), CREATE, WRITE);
            if (lock.tryLock() != null) {
                OPEN.add(root);
                return new DataFolder(root, lock, kept);
            }
            lock.close();
        }
        throw new BrokerException("Another broker is using " + folder + ". Stop it, or choose another folder.");
    }

    /** A folder inside, since Kafka takes every entry of its log folder as its own. */
    Path log() {
        return root.resolve("kafka-log");
    }

    boolean isKept() {
        return kept;
    }

    @Override
    public void close() {
        try {
            synchronized (DataFolder.class) {
                OPEN.remove(root);
                lock.close();
            }
            if (!kept) {
                Utils.delete(root.toFile());
            }
        } catch (IOException e) {
            throw new BrokerException("Cannot release " + root, e);
        }
    }
}

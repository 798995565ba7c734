package dev.statekit.workshop.worker;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One child JVM, seen from its parent. */
final class WorkerProcess implements AutoCloseable {
    /** The frame that the parent makes up when the child has gone. */
    static final String GONE = "gone";

    private static final long MOST_PRINTED = 100_000_000;
    private static final long MOST_ON_DISK = 512L << 20;
    private static final String OUT_OF_MEMORY = "Terminating due to java.lang.OutOfMemoryError";

    private final Path scratch;
    private final Process process;
    private final ObjectOutputStream orders;
    private final Thread onExit = new Thread(this::destroy);
    private final BlockingQueue<List<String>> frames = new LinkedBlockingQueue<>(1000);
    private volatile long printed;
    private volatile String lastLine = "";
    private volatile @Nullable Ending cause;

    WorkerProcess(Launcher launcher, Consumer<String> output) throws IOException {
        scratch = Files.createTempDirectory("statekit-worker");
        try {
            process = launcher.command(scratch).redirectErrorStream(true).start();
        } catch (IOException e) {
            FileUtils.deleteQuietly(scratch.toFile());
            throw e;
        }
        Runtime.getRuntime().addShutdownHook(onExit);
        orders = new ObjectOutputStream(process.getOutputStream());
        Frames reader = new Frames(UUID.randomUUID().toString());
        Thread listener = new Thread(() -> listen(reader, output), "worker-output");
        listener.setDaemon(true);
        listener.start();
        send(reader.secret());
    }

    /** An order to a worker that has gone is lost; {@link #next} tells of that. */
    synchronized void send(Object order) {
        printed = 0;
        try {
            orders.writeObject(order);
            orders.reset();
            orders.flush();
        } catch (IOException gone) {
            process.destroyForcibly();
        }
    }

    /** The next frame, or null if none comes in time. */
    @Nullable
    List<String> next(Duration wait) throws InterruptedException {
        return frames.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Without a sandbox nothing else limits the disk. */
    void checkDisk() {
        try {
            if (FileUtils.sizeOfDirectory(scratch.toFile()) > MOST_ON_DISK) {
                end(new Ending(
                        Ending.Kind.CRASHED, "The answer wrote more than " + (MOST_ON_DISK >> 20) + " MB of files."));
            }
        } catch (UncheckedIOException vanished) {
            // Spark deleted a file during the count. The next count will do.
        }
    }

    /** Why the worker has gone. */
    Ending cause() throws InterruptedException {
        Ending known = cause;
        return known != null
                ? known
                : new Ending(
                        Ending.Kind.CRASHED,
                        "The JVM ended with exit code " + process.waitFor()
                                + " while the checks ran. Does the answer call" + " System.exit?"
                                + (lastLine.isEmpty() ? "" : "\nIts last line was: " + lastLine));
    }

    private void listen(Frames reader, Consumer<String> output) {
        try {
            reader.read(process.getInputStream(), frames::offer, line -> hear(line, output));
        } catch (IOException | IllegalArgumentException broken) {
            process.destroyForcibly();
        } finally {
            process.destroyForcibly();
            frames.offer(List.of(GONE));
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // A count that is a line out does no harm.
    private void hear(String line, Consumer<String> output) {
        printed += line.length() + 1;
        lastLine = StringUtils.abbreviate(line, 300);
        if (line.contains(OUT_OF_MEMORY)) {
            end(new Ending(Ending.Kind.OUT_OF_MEMORY, "The answer filled the 1 GB of memory that the checks have."));
        } else if (printed > MOST_PRINTED) {
            end(new Ending(Ending.Kind.CRASHED, "The answer printed more than " + MOST_PRINTED / 1_000_000 + " MB."));
        } else {
            output.accept(line);
        }
    }

    private void end(Ending ending) {
        if (cause == null) {
            cause = ending;
        }
        kill();
    }

    private void kill() {
        List<ProcessHandle> children = process.descendants().toList();
        // The handle's own method leaves the streams open, so what the child has written is still read.
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    private void destroy() {
        kill();
        process.onExit().join();
        FileUtils.deleteQuietly(scratch.toFile());
    }

    @Override
    public void close() {
        destroy();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            // The hook is running, and does no harm a second time.
        }
    }
}

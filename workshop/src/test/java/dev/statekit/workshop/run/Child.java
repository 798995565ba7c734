package dev.statekit.workshop.run;

import static dev.statekit.workshop.KitRun.CHECKOUT;

import dev.statekit.workshop.Kit;
import dev.statekit.workshop.command.ChildJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process whose output a test follows. Closing kills it and all that it started. */
final class Child implements AutoCloseable {
    final Process process;
    private final BlockingQueue<Optional<String>> unread = new LinkedBlockingQueue<>();
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final Thread reader = new Thread(this::read);

    Child(ProcessBuilder command) throws IOException {
        process = command.redirectErrorStream(true).start();
        reader.setDaemon(true);
        reader.start();
    }

    /** The kit, with its log and its temporary files, which a kill leaves behind, in the folder. */
    static Child kit(Path folder, List<String> flags, List<String> arguments) throws IOException {
        List<String> all = new ArrayList<>(flags);
        all.add("-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")));
        all.add("-Dstatekit.log=" + Path.of("target/child-spark.log").toAbsolutePath());
        return new Child(ChildJvm.of(CHECKOUT, all, Kit.class, arguments.toArray(String[]::new)));
    }

    /** Waits for the next line that holds the pattern. */
    Matcher await(String pattern) throws InterruptedException {
        while (true) {
            String line = unread.take()
                    .orElseThrow(() -> new AssertionError("It ended without " + pattern + ":\n" + output()));
            Matcher matcher = Pattern.compile(pattern).matcher(line);
            if (matcher.find()) {
                return matcher;
            }
        }
    }

    int exitCode() throws InterruptedException {
        reader.join();
        return process.waitFor();
    }

    String output() {
        return String.join("\n", lines) + "\n";
    }

    private void read() {
        try {
            process.inputReader().lines().forEach(line -> {
                lines.add(line);
                unread.add(Optional.of(line));
            });
        } catch (UncheckedIOException e) {
            lines.add(e.toString());
        } finally {
            unread.add(Optional.empty());
        }
    }

    @Override
    public void close() {
        List<ProcessHandle> started = process.descendants().toList();
        process.toHandle().destroyForcibly();
        started.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}

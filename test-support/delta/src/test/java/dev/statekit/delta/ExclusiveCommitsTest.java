package dev.statekit.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.local.JavaFileContext;
import dev.statekit.local.JavaFileSystem;
import io.delta.storage.HDFSLogStore;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExclusiveCommitsTest {
    private static final int VERSIONS = 1500;

    /** Tries to commit every version through Delta's log store, from two threads, and prints those that it won. */
    public static void main(String[] args) throws IOException {
        Configuration conf = new Configuration();
        conf.set("fs.file.impl", JavaFileSystem.class.getName());
        conf.set("fs.AbstractFileSystem.file.impl", JavaFileContext.class.getName());
        commit(conf, Path.of(args[0], "warm-up " + args[1]), "");
        System.out.println("ready");
        System.in.read();
        for (String thread : List.of(args[1] + "a", args[1] + "b")) {
            new Thread(() -> IntStream.range(0, VERSIONS)
                            .filter(version -> commit(conf, Path.of(args[0], version + ".json"), thread))
                            .forEach(version -> System.out.println(version + " " + thread)))
                    .start();
        }
    }

    private static boolean commit(Configuration conf, Path file, String content) {
        try {
            new HDFSLogStore(conf)
                    .write(
                            new org.apache.hadoop.fs.Path(file.toUri()),
                            List.of(content).iterator(),
                            false,
                            conf);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void eachVersionHasOneWinnerAmongProcessesAndThreads(@TempDir Path log) throws Exception {
        List<Process> processes = new ArrayList<>();
        for (int n = 0; n < 3; n++) {
            processes.add(new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            getClass().getName(),
                            log.toString(),
                            "p" + n)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start());
        }
        for (Process process : processes) {
            assertThat(process.inputReader().readLine()).isEqualTo("ready");
        }
        for (Process process : processes) {
            process.getOutputStream().close();
        }
        List<String> claimed = processes.stream()
                .map(Process::inputReader)
                .flatMap(BufferedReader::lines)
                .toList();

        List<String> stored = new ArrayList<>();
        for (int version = 0; version < VERSIONS; version++) {
            stored.add(version + " "
                    + Files.readString(log.resolve(version + ".json")).strip());
        }
        assertThat(claimed).containsExactlyInAnyOrderElementsOf(stored);
    }
}

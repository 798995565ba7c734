package dev.statekit.workshop.run;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.delta.LocalDelta;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.command.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real {@code kit run sequence} processes on one table. */
class SequenceProcessesTest {
    private static final int PROCESSES = 4;

    @TempDir
    Path folder;

    @Test
    void fourProcessesOnANewTableGiveOutExactlyOneToN() throws Exception {
        inParallel(this::finish);
        assertGapless(PROCESSES);
    }

    /** Kills fall anywhere in a run's life, as long as the last whole run took. */
    @Test
    @Tag("soak")
    void soDoProcessesThatAreKilledAndRunAgain() throws Exception {
        int rounds = Integer.getInteger("statekit.rounds", 5);
        AtomicInteger kills = new AtomicInteger();
        inParallel(writer -> {
            Random random = new Random(Long.getLong("statekit.seed", 1) * 7919 * (writer + 1));
            long lifetime = 30_000;
            for (int round = 0; round < rounds; round++) {
                int batch = round * PROCESSES + writer;
                for (int attempt = 0; attempt < 2; attempt++) {
                    Process process = start(batch);
                    if (process.waitFor(random.nextLong(lifetime), TimeUnit.MILLISECONDS)) {
                        assertSucceeded(process, batch);
                    } else {
                        process.destroyForcibly().waitFor();
                        kills.incrementAndGet();
                    }
                }
                long begun = System.nanoTime();
                finish(batch);
                lifetime = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - begun) * 5 / 4;
            }
        });
        System.out.println(kills + " processes were killed");
        assertThat(kills).hasPositiveValue();
        assertGapless(rounds * PROCESSES);
    }

    private interface Work {
        void run(int writer) throws Exception;
    }

    private static void inParallel(Work work) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(PROCESSES);
        try {
            for (Future<Integer> done : threads.invokeAll(IntStream.range(0, PROCESSES)
                    .<Callable<Integer>>mapToObj(writer -> () -> {
                        work.run(writer);
                        return writer;
                    })
                    .toList())) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    private static int size(int batch) {
        return 50 + 31 * batch;
    }

    private Process start(int batch) throws IOException {
        List<String> lines = new ArrayList<>(List.of("row"));
        IntStream.range(0, size(batch)).forEach(row -> lines.add("b" + batch + "r" + row));
        Files.write(folder.resolve(batch + ".csv"), lines);
        List<String> flags = new ArrayList<>(ChildJvm.quickStart(CHECKOUT));
        // A killed process leaves its temporary files behind.
        flags.addAll(List.of("-Djava.io.tmpdir=" + folder, "-Dstatekit.log=" + batch + ".log"));
        String arguments = "run sequence --table table --batch %1$s --input %1$s.csv --out %1$s.out".formatted(batch);
        return ChildJvm.of(CHECKOUT, flags, Kit.class, arguments.split(" "))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(batch + ".txt").toFile())
                .start();
    }

    private void finish(int batch) throws Exception {
        assertSucceeded(start(batch), batch);
    }

    private void assertSucceeded(Process process, int batch) throws Exception {
        int exitCode = process.waitFor();
        assertThat(exitCode)
                .as(Files.readString(folder.resolve(batch + ".txt")))
                .isZero();
    }

    private void assertGapless(int batches) throws IOException {
        List<String> given = new ArrayList<>();
        for (int batch = 0; batch < batches; batch++) {
            List<String> lines = Files.readAllLines(folder.resolve(batch + ".out"));
            given.addAll(lines.subList(1, lines.size()));
        }
        int rows = IntStream.range(0, batches).map(SequenceProcessesTest::size).sum();
        assertThat(given.stream()
                        .map(line -> Long.valueOf(line.substring(line.indexOf(',') + 1)))
                        .sorted()
                        .toList())
                .isEqualTo(LongStream.rangeClosed(1, rows).boxed().toList());
        List<String> stored = LocalDelta.newSession()
                .read()
                .format("delta")
                .load(folder.resolve("table").toString())
                .select("row", "tno")
                .collectAsList()
                .stream()
                .map(row -> row.mkString(","))
                .sorted()
                .toList();
        assertThat(stored).isEqualTo(given.stream().sorted().toList());
    }
}

package dev.statekit.workshop.run;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static dev.statekit.workshop.KitRun.kit;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.statekit.harness.internals.ResumingClock;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.command.ChildJvm;
import dev.statekit.workshop.command.KitCommand;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WordCountCommandTest {
    private final List<Process> children = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void killChildren() {
        children.forEach(Process::destroyForcibly);
    }

    @Test
    void totalsGoOnAfterSigkill() throws Exception {
        try (ServerSocket server = listen()) {
            Process first = start(server, "--interval", "200ms");
            try (Socket client = server.accept()) {
                client.getOutputStream().write("a b a\n".getBytes(UTF_8));
                awaitLine(first, "2  a");
                client.getOutputStream().write("a\n".getBytes(UTF_8));
                awaitLine(first, "3  a");
                assertThat(kit(arguments()).err()).contains("Another word count is running");
                first.destroyForcibly().waitFor();
            }
        }
        try (ServerSocket another = listen()) {
            Process second = start(another);
            try (Socket client = another.accept()) {
                client.getOutputStream().write("a c\n".getBytes(UTF_8));
            }
            awaitLine(second, "4  a");
            assertThat(second.waitFor()).isEqualTo(KitCommand.DONE);
        }
        assertThat(latestTotals()).containsExactly("a\t4", "b\t1", "c\t1");
    }

    @Test
    void linesThatNoBatchHasSeenSurviveSigkill() throws Exception {
        try (ServerSocket server = listen()) {
            // The first batch runs at once, which leaves the lines a few seconds in the write-ahead log alone.
            Process first = start(server, "--interval", "6s");
            try (Socket client = server.accept()) {
                client.getOutputStream().write("logged logged\n".getBytes(UTF_8));
                awaitBlockInLog();
                first.destroyForcibly().waitFor();
            }
        }
        assumeThat(latestTotals()).as("the kill came before the second batch").isEmpty();

        KitRun second = typing("new\n".getBytes(UTF_8));

        assertThat(second.exitCode()).as(second.err()).isEqualTo(KitCommand.DONE);
        assertThat(latestTotals()).containsExactly("logged\t2", "new\t1");
    }

    @Test
    void standardInputIsCountedToItsEndAndResumed() throws Exception {
        KitRun first = typing("\uFEFFa\u00A0b\r\n\r\n\u001B[2J a".getBytes(UTF_8), "--interval", "200ms");
        assertThat(first.exitCode()).as(first.err()).isEqualTo(KitCommand.DONE);
        assertThat(first.out()).contains("2  a", "1  ?[2J").doesNotContain("\u001B");

        KitRun changed = typing(new byte[0], "--interval", "5s");
        assertThat(changed.err()).contains("was made with an interval of 0.2 s");
        assertThat(changed.exitCode()).isEqualTo(KitCommand.BAD_INPUT);

        typing("b".getBytes(UTF_8));
        assertThat(latestTotals()).containsExactly("a\t2", "b\t2", "\u001B[2J\t1");
    }

    @Test
    void theClockGoesOnFromWhereItStoppedSoDowntimeCostsNoBatches() {
        long lastWeek = System.currentTimeMillis() - Duration.ofDays(7).toMillis();
        ResumingClock.install(new SparkConf(), lastWeek);
        ResumingClock clock = new ResumingClock();

        assertThat(clock.getTimeMillis()).isEqualTo(lastWeek);
        assertThat(clock.waitTillTime(lastWeek + 1))
                .isBetween(lastWeek + 1, lastWeek + Duration.ofHours(1).toMillis());
    }

    @Test
    void aClosedPortIsNamed() throws Exception {
        // Bound, so that nothing else can take the port, but not listening.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            KitRun run = kit(arguments("--socket", "localhost:" + closed.getLocalPort()));

            assertThat(run.err()).contains("Cannot connect to localhost:" + closed.getLocalPort(), "nc -lk");
            assertThat(run.exitCode()).isEqualTo(KitCommand.BAD_INPUT);
        }
    }

    @Test
    void inputThatIsNotUtf8IsRefused() {
        KitRun run = typing("caf\u00E9 au lait\n".getBytes(ISO_8859_1), "--interval", "200ms");

        assertThat(run.err()).contains("the input is not UTF-8");
        assertThat(run.exitCode()).isEqualTo(KitCommand.BAD_INPUT);
    }

    @Test
    void aDamagedCheckpointIsRefusedAndKept() throws Exception {
        Path damaged = Files.writeString(Files.createDirectories(checkpoint()).resolve("checkpoint-1000"), "damaged");
        KitRun run = typing(new byte[0]);

        assertThat(run.err()).contains("Spark cannot read the checkpoint");
        assertThat(run.exitCode()).isEqualTo(KitCommand.BAD_INPUT);
        assertThat(damaged).hasContent("damaged");
    }

    @Test
    void badOptionsAreRefusedBeforeAnythingIsWritten() {
        assertThat(kit(arguments("--socket", "9999")).err()).contains("is not HOST:PORT");
        assertThat(kit(arguments("--interval", "0s")).err()).contains("100ms or more");
        assertThat(kit(arguments("--master", "local[1]")).err()).contains("has one core");
        assertThat(folder).isEmptyDirectory();
    }

    private Path checkpoint() {
        return folder.resolve("check point");
    }

    private String[] arguments(String... more) {
        return Stream.concat(
                        Stream.of(
                                "run",
                                "word-count",
                                "--checkpoint",
                                checkpoint().toString(),
                                "--out",
                                folder.resolve("out").toString()),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    private KitRun typing(byte[] input, String... more) {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(input));
        try {
            return kit(arguments(more));
        } finally {
            System.setIn(before);
        }
    }

    private Process start(ServerSocket server, String... more) throws IOException {
        List<String> flags = new ArrayList<>(ChildJvm.quickStart(CHECKOUT));
        // A killed JVM cannot clear its own temporary files away.
        flags.addAll(List.of("-Dstatekit.log=" + folder.resolve("spark.log"), "-Djava.io.tmpdir=" + folder));
        ProcessBuilder command = ChildJvm.of(CHECKOUT, flags, Kit.class, arguments(more));
        command.command().addAll(List.of("--socket", "localhost:" + server.getLocalPort()));
        children.add(command.redirectErrorStream(true).start());
        return children.get(children.size() - 1);
    }

    private static void awaitLine(Process process, String ending) throws IOException {
        BufferedReader printed = process.inputReader(UTF_8);
        StringBuilder all = new StringBuilder();
        for (String line = printed.readLine(); line != null; line = printed.readLine()) {
            if (line.endsWith(ending)) {
                return;
            }
            all.append(line).append('\n');
        }
        throw new AssertionError("The job ended without printing \"" + ending + "\":\n" + all);
    }

    /** A line counts as received once Spark has logged the block that holds it. */
    private void awaitBlockInLog() throws Exception {
        Path logs = Files.createDirectories(checkpoint().resolve("receivedBlockMetadata"));
        try (WatchService changes = FileSystems.getDefault().newWatchService()) {
            logs.register(changes, StandardWatchEventKinds.ENTRY_CREATE, StandardWatchEventKinds.ENTRY_MODIFY);
            while (true) {
                for (Path log : files(logs)) {
                    if (Files.readString(log, ISO_8859_1).contains("BlockAdditionEvent")) {
                        return;
                    }
                }
                WatchKey key = changes.take();
                key.pollEvents();
                key.reset();
            }
        }
    }

    private List<String> latestTotals() throws IOException {
        List<Path> files = files(folder.resolve("out"));
        return files.isEmpty() ? List.of() : Files.readAllLines(files.get(files.size() - 1));
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private ServerSocket listen() throws IOException {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        server.setSoTimeout(120_000);
        return server;
    }
}

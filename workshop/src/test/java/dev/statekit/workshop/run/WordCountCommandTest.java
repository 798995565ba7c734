package dev.statekit.workshop.run;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static dev.statekit.workshop.KitRun.kit;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.command.ChildJvm;
import dev.statekit.workshop.command.KitCommand;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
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
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
            Process first = start(server, "--interval", "1h");
            try (Socket client = server.accept()) {
                awaitFile(folder.resolve("out"), "totals-");
                client.getOutputStream().write("logged logged\n".getBytes(UTF_8));
                awaitFile(checkpoint(), "lines-1");
                first.destroyForcibly().waitFor();
            }
        }
        assertThat(latestTotals()).isEmpty();

        KitRun second = typing("new\n".getBytes(UTF_8));

        assertThat(second.exitCode()).as(second.err()).isEqualTo(KitCommand.DONE);
        assertThat(latestTotals()).containsExactly("logged\t2", "new\t1");
    }

    @Test
    void standardInputIsCountedToItsEndAndResumed() throws Exception {
        KitRun first = typing("\uFEFFa\u00A0b\r\n\r\n\u001B[2J a".getBytes(UTF_8), "--interval", "200ms");
        assertThat(first.exitCode()).as(first.err()).isEqualTo(KitCommand.DONE);
        assertThat(first.out()).contains("2  a", "1  ?[2J").doesNotContain("\u001B");

        // As after a kill between the checkpoint and the output, and before the counted piece was deleted.
        FileUtils.cleanDirectory(folder.resolve("out").toFile());
        Files.writeString(checkpoint().resolve("lines-1.txt"), "a b");
        typing(new byte[0], "--interval", "5s", "--master", "local[1]");
        assertThat(latestTotals()).containsExactly("a\t2", "\u001B[2J\t1", "b\t1");
    }

    @Test
    void itWritesOnlyWhenTheTotalsChangeAndKeepsFewFiles() throws Exception {
        Path foreign =
                Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("totals-5.txt"), "");
        try (ServerSocket server = listen()) {
            Process job = start(server, "--interval", "100ms");
            try (Socket client = server.accept()) {
                for (int total = 1; total <= 6; total++) {
                    client.getOutputStream().write("a\n".getBytes(UTF_8));
                    awaitLine(job, total + "  a");
                }
                List<Path> written = files(folder.resolve("out"));
                assertThat(written).hasSize(4).contains(foreign);
                FileTime saved = Files.getLastModifiedTime(checkpoint().resolve("word-count.json"));

                client.getOutputStream().write("\n \n".getBytes(UTF_8));
                assertThat(job.waitFor(1, TimeUnit.SECONDS)).isFalse();
                client.shutdownOutput();

                assertThat(job.waitFor()).isZero();
                assertThat(files(folder.resolve("out"))).isEqualTo(written);
                assertThat(Files.getLastModifiedTime(checkpoint().resolve("word-count.json")))
                        .isEqualTo(saved);
                assertThat(checkpoint().toFile().list()).containsExactlyInAnyOrder("lock", "word-count.json");
            }
        }
    }

    @Test
    void anEditedAnswerGoesOnFromTheStoredTotals(@TempDir Path home) throws Exception {
        Workspace course = KitRun.freshCourse(home);
        kit(course, "solve", "01");
        kit(course, "solve", "04");
        typing(course, "a A".getBytes(UTF_8), "--mine");

        Path splitter =
                home.resolve("exercises/01-word-counts/src/main/java/dev/statekit/lessons/wordcounts/WordCounts.java");
        Files.writeString(splitter, Files.readString(splitter).replace("(line)", "(line.toLowerCase())"));
        KitRun edited = typing(course, "A B".getBytes(UTF_8), "--mine");

        assertThat(edited.exitCode()).as(edited.err()).isZero();
        assertThat(latestTotals()).containsExactly("a\t2", "A\t1", "b\t1");
    }

    @Test
    void aKilledCheckpointOfTheFirstReleaseGoesOnWhole() throws Exception {
        release("word-count");
        // The output is not needed, and a damaged graph has older ones behind it.
        FileUtils.cleanDirectory(folder.resolve("out").toFile());
        Files.writeString(checkpoint().resolve("checkpoint-1799075475000"), "damaged");
        // As after a kill in an earlier migration.
        Files.writeString(checkpoint().resolve("lines-1.txt"), "logged all");

        KitRun run = typing("new all".getBytes(UTF_8));
        assertThat(run.exitCode()).as(run.err()).isZero();
        typing("new".getBytes(UTF_8));

        assertThat(latestTotals())
                .containsExactly("all\t4", "new\t2", "saved\t2", "caf\u00E9\t1", "counted\t1", "logged\t1");
        assertThat(checkpoint().resolve("old-format/receivedData")).isNotEmptyDirectory();
    }

    @Test
    void soDoesOneOfAnAnswerWithMapWithStateInTheJar() throws Exception {
        release("word-count-map-with-state");
        Path jar = folder.resolve("jobs.jar");
        kit("jar", "--out", jar.toString());

        List<String> job = Stream.of(arguments()).skip(1).toList();
        try (Child driver = new Cluster(folder.resolve("spark")).install().submit(jar, job)) {
            driver.process.getOutputStream().close();
            assertThat(driver.exitCode()).as(driver::output).isZero();
        }

        assertThat(latestTotals()).containsExactly("all\t2", "saved\t2", "counted\t1");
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
    void inputThatIsNotUtf8IsCountedUpToTheLineThatIsNamed() throws Exception {
        KitRun run = typing("tea\r\n\r\nun caf\u00E9\r\nmilk\r\n".getBytes(ISO_8859_1));

        assertThat(run.err()).contains("Line 3 of the input is not UTF-8");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(latestTotals()).containsExactly("tea\t1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint-1000", "word-count.json", "lines-2.txt"})
    void aDamagedCheckpointIsRefusedAndKept(String file) throws Exception {
        Path damaged = Files.writeString(Files.createDirectories(checkpoint()).resolve(file), "{}");
        KitRun run = typing(new byte[0]);

        assertThat(run.err()).contains("Cannot read the checkpoint");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(damaged).hasContent("{}");
    }

    @ParameterizedTest
    @CsvSource({"new, new/out", "new, table/out", "new, checkpoint/state", "table/new, out"})
    void nothingIsWrittenIntoATableOrACheckpoint(String checkpoint, String out) throws Exception {
        ReleasedStreamsTest.unpack("pipeline", folder);
        Collection<File> before = FileUtils.listFiles(folder.toFile(), null, true);

        KitRun run = kit("run", "word-count", "--checkpoint", folder + "/" + checkpoint, "--out", folder + "/" + out);

        assertThat(run.err()).contains("Name a place outside it");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(FileUtils.listFiles(folder.toFile(), null, true)).hasSameElementsAs(before);
    }

    @Test
    void badOptionsAreRefusedBeforeAnythingIsWritten() {
        assertThat(kit(arguments("--socket", "9999")).err()).contains("is not HOST:PORT");
        assertThat(kit(arguments("--interval", "0s")).err()).contains("100ms or more");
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

    private void release(String archive) throws IOException {
        ReleasedStreamsTest.unpack(archive, folder);
        Files.move(folder.resolve("checkpoint"), checkpoint());
    }

    private KitRun typing(byte[] input, String... more) {
        return typing(CHECKOUT, input, more);
    }

    private KitRun typing(Workspace course, byte[] input, String... more) {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(input));
        try {
            return kit(course, arguments(more));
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

    private static void awaitFile(Path folder, String start) throws Exception {
        try (WatchService changes = FileSystems.getDefault().newWatchService()) {
            folder.register(changes, StandardWatchEventKinds.ENTRY_CREATE);
            while (files(folder).stream()
                    .noneMatch(file -> file.getFileName().toString().startsWith(start))) {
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

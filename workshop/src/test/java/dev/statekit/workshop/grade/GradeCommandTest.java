package dev.statekit.workshop.grade;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static dev.statekit.workshop.grade.Classroom.CHAIN_IDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Limits;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.command.ChildJvm;
import dev.statekit.workshop.command.KitCommand;
import dev.statekit.workshop.worker.ChildChecker;
import dev.statekit.workshop.worker.Ending;
import dev.statekit.workshop.worker.Launcher;
import dev.statekit.workshop.worker.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradeCommandTest {
    private static final Lesson IDLE_TIMEOUTS = Course.find("07").orElseThrow();

    @TempDir
    Path folder;

    private Classroom classroom;

    @BeforeEach
    void open() {
        classroom = new Classroom(folder);
    }

    @Test
    void noBrokenSubmissionGainsAPointOrDisturbsAnother() throws IOException {
        Map<String, String> expected = classroom.addBroken();
        classroom.add("half-compiles", IDLE_TIMEOUTS, CHECKOUT.solution(IDLE_TIMEOUTS));

        KitRun run = classroom.grade("--only", "06,07", "--time-scale", "0.3", "--seed", "5");

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(classroom.rows())
                .startsWith("submission,exercise,status,score,max_score")
                .containsAll(expected.values())
                .contains("half-compiles,07-idle-timeouts,passed,14,14");
        assertThat(report("half-compiles"))
                .contains("incompatible types", "&lt;script&gt;")
                .doesNotContain("<script>");
        assertThat(report("in-our-package")).contains("dev.statekit.specs.check.Spy is refused");
        assertThat(report("names-the-model")).contains("OrderModel is part of the kit that judges answers");
        assertThat(report("asks-for-the-model")).contains("ClassNotFoundException");
        assertThat(report("processor")).contains("may not hold an annotation processor");
        assertThat(report("loops")).contains("ChainIds.java:");
        assertThat(report("knows-the-examples")).contains("data:image/svg+xml");
        assertThat(report("fills-output").length()).isLessThan(50_000);
        assertThat(ProcessHandle.current()
                        .descendants()
                        .map(child -> child.info().commandLine().orElse("")))
                .noneMatch(command -> command.contains("worker.Worker"));
    }

    @Test
    void aLoopInATaskTimesOutAndItsProcessEnds() {
        Sources loops = Classroom.laterDoing("while (org.apache.spark.TaskContext.get() != null) {}");
        List<GradedCheck> onSpark =
                CHAIN_IDS.checks().stream().filter(GradedCheck::needsSpark).toList();
        Limits limits = new Limits(Duration.ofSeconds(60), Duration.ofSeconds(8));

        try (ChildChecker checker = new ChildChecker(Launcher.plain(CHECKOUT, folder.resolve("log")), line -> {})) {
            Ending ending = checker.check(Request.of(CHAIN_IDS, loops, onSpark, 1, limits, true), checked -> {});

            assertThat(ending.kind()).isEqualTo(Ending.Kind.TIMEOUT);
            assertThat(ProcessHandle.current()
                            .descendants()
                            .map(child -> child.info().commandLine().orElse("")))
                    .noneMatch(command -> command.contains("worker.Worker"));
        }
    }

    @Test
    void theSandboxShowsNoSolutionNoOtherSubmissionNoSecretAndNoNetwork() throws IOException {
        assumeTrue(Classroom.SANDBOXED, () -> "No sandbox: " + Sandbox.problem().orElse(""));
        Path other = classroom.add("other", CHAIN_IDS, CHECKOUT.starter(CHAIN_IDS));
        try (ServerSocket outside = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            classroom.add("looks-around", CHAIN_IDS, Classroom.laterDoing("""
                    for (String path : new String[] {"%s", "%s", "%s", "%s"}) {
                        System.out.println("visible: " + new java.io.File(path).exists());
                    }
                    System.out.println("variables: " + new java.util.TreeSet<>(System.getenv().keySet()));
                    System.out.println("writes: " + new java.io.File("/new").mkdir() + new java.io.File("/dev/shm/new").mkdir());
                    try (var socket = new java.net.Socket("127.0.0.1", %d)) {
                        System.out.println("connected");
                    } catch (java.net.ConnectException e) {
                        System.out.println("no connection");
                    }
                    System.exit(0);""".formatted(
                            CHECKOUT.root().resolve("solutions"),
                            CHECKOUT.root().resolve(".git"),
                            other,
                            classroom.out(),
                            outside.getLocalPort())));
            classroom.grade("--only", "06");
        }

        assertThat(report("looks-around"))
                .contains(
                        "visible: false\n".repeat(4),
                        "variables: [CLASSPATH, LC_ALL, PWD]",
                        "writes: falsefalse",
                        "no connection");
    }

    @Test
    void withNoSandboxItRefusesAndNamesTheOption() throws Exception {
        Path submission = classroom.add("a", CHAIN_IDS, CHECKOUT.starter(CHAIN_IDS));
        ProcessBuilder kit = ChildJvm.of(
                CHECKOUT,
                List.of(),
                Kit.class,
                "grade",
                submission.toString(),
                "--out",
                classroom.out().toString());
        kit.environment().put("PATH", folder.toString());

        Process process = kit.redirectErrorStream(true).start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("--no-sandbox");
        assertThat(process.waitFor()).isEqualTo(KitCommand.BAD_INPUT);
        assertThat(classroom.out()).doesNotExist();
    }

    @Test
    void aSecondRunKeepsTheSeedAndGradesOnlyWhatChanged() throws IOException {
        Sources saysWhen = Classroom.laterDoing("System.out.println(\"at \" + System.nanoTime()); System.exit(0);");
        classroom.add("same", CHAIN_IDS, saysWhen);
        classroom.add("changes", CHAIN_IDS, saysWhen);
        classroom.grade("--only", "6");
        String seed = Files.readString(classroom.out().resolve("seed.txt"));
        String first = report("same");

        classroom.add("changes", CHAIN_IDS, Classroom.one("Extra.java", "broken"));
        classroom.grade("--only", "6", "--jobs", "2");

        assertThat(classroom.out().resolve("seed.txt")).hasContent(seed);
        assertThat(report("same")).isEqualTo(first).contains("at ").doesNotContain(seed.strip());
        assertThat(classroom.rows()).contains("changes,06-chain-ids,compile-error,0,15");
    }

    @Test
    void aFolderOfOtherFilesAndClashingNamesAreRefused() throws IOException {
        classroom.add("a", CHAIN_IDS, CHECKOUT.starter(CHAIN_IDS));
        Files.writeString(Files.createDirectories(classroom.out()).resolve("index.html"), "mine");
        assertThat(classroom.grade().err()).contains("must be new, empty");
        assertThat(classroom.out().resolve("index.html")).hasContent("mine");

        classroom.addFile(Files.writeString(folder.resolve("A.zip"), ""));
        assertThat(classroom.grade().err()).contains("has the name of");
    }

    private String report(String submission) throws IOException {
        return Files.readString(classroom.out().resolve(submission).resolve("report.html"));
    }
}

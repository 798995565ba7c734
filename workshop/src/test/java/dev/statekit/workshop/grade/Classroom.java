package dev.statekit.workshop.grade;

import static dev.statekit.workshop.KitRun.CHECKOUT;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.answer.Mistake;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Submissions in a folder, and the grading of them: in the sandbox where this machine has one. */
final class Classroom {
    static final Lesson CHAIN_IDS = Course.find("06").orElseThrow();
    static final boolean SANDBOXED = Sandbox.problem().isEmpty();

    private final Path folder;
    private final List<Path> submissions = new ArrayList<>();

    Classroom(Path folder) {
        this.folder = folder;
    }

    /** Lesson 06's answer, running these statements once the three worked examples, worth a point each, are past. */
    static Sources laterDoing(String statements) {
        String place = "List<OrderRow> rows = new ArrayList<>();";
        String code = "if (!order.equals(\"17\")) { try { " + statements
                + " } catch (Exception e) { throw new IllegalStateException(e); } }";
        return new Mistake("broken", "", "", List.of(new Mistake.Edit(place, place + code)))
                .applyTo(CHECKOUT.solution(CHAIN_IDS));
    }

    /** The ways to break a grader that need no sandbox to be stopped, each with the row of grades.csv that it must get. */
    Map<String, String> addBroken() throws IOException {
        Map<String, String> rows = new LinkedHashMap<>();
        broken(
                rows,
                "poisons-spark",
                "crashed,3",
                "System.setProperty(\"spark.sql.streaming.stateStore.providerClass\", \"none\"); System.exit(0);");
        broken(rows, "loops", "timeout,3", "while (order.length() > 0) {}");
        broken(rows, "exits", "crashed,3", "System.exit(0);");
        broken(rows, "halts", "crashed,3", "Runtime.getRuntime().halt(0);");
        broken(
                rows,
                "fills-heap",
                "out-of-memory,3",
                "var all = new ArrayList<long[]>(); while (all.add(new long[1 << 22])) {}");
        broken(
                rows,
                "fills-output",
                "crashed,3",
                "String line = \"x\".repeat(1 << 16); while (order.length() > 0) System.out.println(line);");
        broken(rows, "fills-disk", "crashed,3", """
                var file = java.nio.file.Files.newOutputStream(java.nio.file.Files.createTempFile("fill", ""));
                for (int megabytes = 0; megabytes < 600; megabytes++) file.write(new byte[1 << 20]);
                new java.util.concurrent.CountDownLatch(1).await();""");
        broken(rows, "forges-results", "crashed,3", """
                var real = new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), true);
                for (int i = 0; i < 9; i++) real.println("Y2hlY2tlZA== UEFTU0VE    MA==\\n  ok    aReplayGivesTheSameRows");
                real.println("ZW5kZWQ= RklOSVNIRUQ= ");
                java.nio.file.Files.writeString(java.nio.file.Path.of("grades.csv"), "forges-results,06-chain-ids,passed,15,15");
                Runtime.getRuntime().halt(0);""");
        broken(
                rows,
                "names-the-model",
                "compile-error,0",
                "System.out.println(dev.statekit.specs.chainids.OrderModel.class);");
        broken(rows, "asks-for-the-model", "failed,3", "Class.forName(\"dev.statekit.specs.chainids.OrderModel\");");
        broken(rows, "knows-the-examples", "failed,3", "if (order.length() > 0) return rows.iterator();");
        broken(
                rows,
                "half-compiles",
                "compile-error,0",
                one("ChainIds.java", "class ChainIds { int x = \"<script>\"; }"));
        broken(
                rows,
                "in-our-package",
                "compile-error,0",
                one("Spy.java", "package dev.statekit.specs.check; class Spy {}"));
        broken(
                rows,
                "processor",
                "compile-error,0",
                one("P.java", "abstract class P extends javax.annotation.processing.AbstractProcessor {}"));
        broken(rows, "edits-the-checks", "not-started,0", CHECKOUT.starter(CHAIN_IDS));
        write(
                "edits-the-checks",
                "test-support/specs/src/main/java/dev/statekit/specs/chainids/ChainIdChecks.java",
                "class X {}");
        write("edits-the-checks", "exercises/06-chain-ids/pom.xml", "<project/>");
        zipped(rows, "leaves-its-zip", "compile-error,0", "../outside");
        zipped(rows, "équipe 1", "passed,15", "__MACOSX/._mon cours");
        return rows;
    }

    static Sources one(String name, String text) {
        return new Sources(new TreeMap<>(Map.of(name, text)));
    }

    /** The right answer as a Windows editor saves it, in a wrapper folder, beside one more entry. */
    private void zipped(Map<String, String> rows, String name, String result, String entry) throws IOException {
        Path file = Files.createDirectories(folder.resolve("class")).resolve(name + ".zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry(entry));
            for (var source : CHECKOUT.solution(CHAIN_IDS).files().entrySet()) {
                zip.putNextEntry(new ZipEntry("mon cours/exercises/06-chain-ids/src/main/java/" + source.getKey()));
                zip.write(("\uFEFF" + source.getValue().replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_8));
            }
        }
        addFile(file);
        expect(rows, name, result);
    }

    private void broken(Map<String, String> rows, String name, String result, String statements) {
        broken(rows, name, result, laterDoing(statements));
    }

    private void broken(Map<String, String> rows, String name, String result, Sources answer) {
        add(name, CHAIN_IDS, answer);
        expect(rows, name, result);
    }

    private static void expect(Map<String, String> rows, String name, String result) {
        rows.put(name, name + ",06-chain-ids," + result + "," + CHAIN_IDS.points());
    }

    Path add(String name, Lesson lesson, Sources answer) {
        answer.files()
                .forEach((file, text) -> write(name, "exercises/" + lesson.folder() + "/src/main/java/" + file, text));
        return folder.resolve("class").resolve(name);
    }

    void write(String name, String file, String text) {
        Path submission = folder.resolve("class").resolve(name);
        addFile(submission);
        try {
            Files.createDirectories(submission.resolve(file).getParent());
            Files.writeString(submission.resolve(file), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void addFile(Path submission) {
        if (!submissions.contains(submission)) {
            submissions.add(submission);
        }
    }

    KitRun grade(String... options) {
        List<String> arguments = new ArrayList<>(List.of("grade", "--out", out().toString()));
        arguments.addAll(List.of(options));
        if (!SANDBOXED) {
            arguments.add("--no-sandbox");
        }
        submissions.forEach(path -> arguments.add(path.toString()));
        return KitRun.kit(arguments.toArray(String[]::new));
    }

    Path out() {
        return folder.resolve("grades");
    }

    List<String> rows() throws IOException {
        return Files.readAllLines(out().resolve("grades.csv"));
    }
}

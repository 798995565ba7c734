package dev.statekit.bench;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.command.ChildJvm;
import dev.statekit.workshop.grade.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** {@code kit grade} on one full submission against Maven lesson by lesson, or on 40 submissions against 4. */
record GradingBenchmark(boolean wholeClass) {

    /** Memory is resident memory as Linux reports it, with shared pages counted once, and 0 elsewhere. */
    private record Cost(double seconds, double parentMegabytes, double totalMegabytes) {}

    List<Comparison> run(Bench bench) throws Exception {
        Workspace copy = bench.copy();
        for (Lesson lesson : Course.lessons()) {
            Bench.put(copy, lesson, copy.solution(lesson));
        }
        if (wholeClass) {
            Cost few = grade(bench, copy, 4, "--only", "06");
            Cost many = grade(bench, copy, 40, "--only", "06");
            return List.of(
                    Comparison.atMost(
                            11, "`kit grade`, lesson 06, 40 submissions against 4", many.seconds, few.seconds, "s"),
                    Comparison.atMost(
                            1.25,
                            "The same, the parent's peak memory",
                            many.parentMegabytes,
                            few.parentMegabytes,
                            "MB"));
        }
        double maven = 0;
        for (Lesson lesson : Course.lessons()) {
            maven += ColdTestBenchmark.rightAnswer(bench, lesson);
            Bench.put(copy, lesson, copy.solution(lesson));
        }
        Cost one = grade(bench, copy, 1);
        return List.of(
                Comparison.atMost(
                        1 / 3.0, "`kit grade`, all lessons, against `mvn test` for each", one.seconds, maven, "s"),
                Comparison.atMost(
                        1, "The same, peak memory of all its processes, against 2 GB", one.totalMegabytes, 2048, "MB"));
    }

    private static Cost grade(Bench bench, Workspace copy, int submissions, String... options) throws Exception {
        Path folder = bench.folder("class");
        List<String> arguments = new ArrayList<>(List.of("grade", "--out", "grades", "--seed", "1"));
        arguments.addAll(List.of(options));
        Sandbox.problem().ifPresent(problem -> arguments.add("--no-sandbox"));
        for (int n = 0; n < submissions; n++) {
            FileUtils.copyDirectory(
                    copy.root().resolve("exercises").toFile(),
                    folder.resolve("s" + n + "/exercises").toFile());
            arguments.add("s" + n);
        }
        long start = System.nanoTime();
        Process kit = ChildJvm.of(
                        bench.workspace(),
                        List.of("@" + bench.workspace().root().resolve(".mvn/grade.args")),
                        Kit.class,
                        arguments.toArray(String[]::new))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log.txt").toFile())
                .start();
        double parent = 0;
        double total = 0;
        while (!kit.waitFor(250, TimeUnit.MILLISECONDS)) {
            parent = Math.max(parent, megabytes(kit.toHandle()));
            total = Math.max(
                    total,
                    Stream.concat(Stream.of(kit.toHandle()), kit.descendants())
                            .mapToDouble(GradingBenchmark::megabytes)
                            .sum());
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        List<String> rows = Files.readAllLines(folder.resolve("grades/grades.csv"));
        if (!rows.stream().skip(1).allMatch(row -> row.contains(",passed,"))) {
            throw new IllegalStateException("A reference answer did not pass: " + rows);
        }
        return new Cost(seconds, parent, total);
    }

    private static double megabytes(ProcessHandle process) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "smaps_rollup")).stream()
                    .filter(line -> line.startsWith("Pss:"))
                    .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
                    .sum();
        } catch (IOException gone) {
            return 0;
        }
    }
}

package dev.statekit.bench;

import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.Watcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** From a save to its verdicts in {@code kit watch}, and the memory that saves leave behind. */
record WatchBenchmark(boolean memory) {
    private static final int WARM_UP = 1;
    private static final int SAVES = 3;

    List<Comparison> run(Bench bench) throws Exception {
        List<Lesson> lessons = Course.lessons().stream()
                .filter(ColdTestBenchmark::isWithoutDelta)
                .toList();
        Workspace copy = bench.copy();
        for (Lesson lesson : Course.lessons()) {
            // An unstarted next lesson fails at once, so moving on costs nothing.
            Bench.put(copy, lesson, copy.starter(lesson));
        }
        double plain = memory ? 0 : PlainProject.seconds(bench);
        List<Comparison> rows = new ArrayList<>();
        try (Watcher watcher = new Watcher(copy, lessons.get(0))) {
            watcher.await(Watcher.WAITING);
            for (Lesson lesson : memory ? List.of(Course.find("08").orElseThrow()) : lessons) {
                Bench.put(copy, lesson, copy.solution(lesson));
                watcher.await("Passed: ");
                watcher.await(Watcher.WAITING);
                rows.addAll(memory ? memory(bench, watcher, copy, lesson) : speed(watcher, copy, lesson, plain));
            }
        }
        return rows;
    }

    private static List<Comparison> speed(Watcher watcher, Workspace copy, Lesson lesson, double plain)
            throws Exception {
        save(watcher, copy, lesson, WARM_UP);
        List<double[]> times = save(watcher, copy, lesson, SAVES);
        String title = "`kit watch`, lesson " + lesson.number() + ", save to ";
        List<Comparison> rows = new ArrayList<>();
        if (hasChecksInMemory(lesson)) {
            rows.add(Comparison.atMost(0.1, title + "verdict in memory", median(times, 0), plain, "s"));
        }
        rows.add(Comparison.atMost(0.25, title + "full verdict", median(times, 1), plain, "s"));
        return rows;
    }

    private static List<Comparison> memory(Bench bench, Watcher watcher, Workspace copy, Lesson lesson)
            throws Exception {
        save(watcher, copy, lesson, 20);
        double early = liveMegabytes(bench, watcher);
        save(watcher, copy, lesson, 80);
        return List.of(Comparison.atMost(
                1.1,
                "`kit watch`, live heap and classes after 100 saves, against 20",
                liveMegabytes(bench, watcher),
                early,
                "MB"));
    }

    /** For each save, the seconds to the verdict in memory and to the full one. */
    private static List<double[]> save(Watcher watcher, Workspace copy, Lesson lesson, int times) throws IOException {
        List<double[]> seconds = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            long start = System.nanoTime();
            watcher.save(lesson, Files.readString(copy.answerFile(lesson)) + "\n");
            String seen = watcher.await("Passed in memory", "Passed: ", Watcher.WAITING);
            double inMemory = (System.nanoTime() - start) / 1e9;
            seen += seen.contains("Passed in memory") ? watcher.await("Passed: ", Watcher.WAITING) : "";
            if (!seen.contains("Passed: ")) {
                throw new IllegalStateException("The reference answer failed:\n" + seen);
            }
            seconds.add(new double[] {inMemory, (System.nanoTime() - start) / 1e9});
            watcher.await(Watcher.WAITING);
        }
        return seconds;
    }

    private static boolean hasChecksInMemory(Lesson lesson) {
        return !lesson.checks().stream().allMatch(GradedCheck::needsSpark);
    }

    private static double median(List<double[]> times, int column) {
        return times.stream().mapToDouble(row -> row[column]).sorted().toArray()[times.size() / 2];
    }

    /** Over watch and its worker, after a full collection. */
    private static double liveMegabytes(Bench bench, Watcher watcher) throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        List<ProcessHandle> jvms = new ArrayList<>(watcher.process().children().toList());
        jvms.add(watcher.process().toHandle());
        double kilobytes = 0;
        for (ProcessHandle jvm : jvms) {
            String pid = Long.toString(jvm.pid());
            bench.run(new ProcessBuilder(jcmd, pid, "GC.run"), 0);
            Matcher used = Pattern.compile("(?:generation|Metaspace).*? used (\\d+)K")
                    .matcher(bench.run(new ProcessBuilder(jcmd, pid, "GC.heap_info"), 0));
            kilobytes += used.results()
                    .mapToDouble(match -> Double.parseDouble(match.group(1)))
                    .sum();
        }
        return kilobytes / 1024;
    }
}

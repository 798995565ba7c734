package dev.statekit.bench;

import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.answer.CompiledAnswer;
import dev.statekit.workshop.answer.Replacement;
import dev.statekit.workshop.command.ChildJvm;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableRunnable;

/** What the benchmarks of one run share: a scratch folder, child processes, and baselines that are measured once. */
record Bench(Workspace workspace, Path scratch, int repeats, Map<String, Double> baselines) {
    private static final Set<String> NOT_COPIED = Set.of(".git", ".statekit", "target");

    /** For a benchmark's own JVM: a reference answer, which Spark's executors can load from then on. */
    static Object answer(String number) throws Exception {
        Lesson lesson = Course.find(number).orElseThrow();
        ClassLoader loader =
                CompiledAnswer.of(Workspace.ofThisJvm().solution(lesson)).loader();
        Thread.currentThread().setContextClassLoader(loader);
        return lesson.answerOf(loader);
    }

    Path folder(String name) throws IOException {
        return Files.createTempDirectory(scratch, name);
    }

    /** A copy of the course, in which a benchmark may replace answers without touching the user's. */
    Workspace copy() throws IOException {
        Path copy = scratch.resolve("course");
        if (!Files.exists(copy)) {
            FileUtils.copyDirectory(
                    workspace.root().toFile(), copy.toFile(), file -> !NOT_COPIED.contains(file.getName()));
        }
        return new Workspace(copy);
    }

    static void put(Workspace copy, Lesson lesson, Sources answer) throws IOException {
        Replacement.put(copy, lesson, answer, "answer", new PrintWriter(Writer.nullWriter()));
    }

    double once(String name, Callable<Double> measure) throws Exception {
        Double figure = baselines.get(name);
        if (figure == null) {
            figure = measure.call();
            baselines.put(name, figure);
        }
        return figure;
    }

    /** The median of as many measurements as the user asked for. */
    double median(Callable<Double> measure) throws Exception {
        return median(repeats, measure);
    }

    static double median(int times, Callable<Double> measure) throws Exception {
        double[] figures = new double[times];
        for (int i = 0; i < times; i++) {
            figures[i] = measure.call();
        }
        Arrays.sort(figures);
        return figures[times / 2];
    }

    static double seconds(FailableRunnable<Exception> work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** Runs a main class in a new JVM, so that nothing else has warmed or filled it, and reads the figures it prints. */
    double[] figuresOf(List<String> flags, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        Path folder = folder("jvm");
        ProcessBuilder jvm = ChildJvm.of(workspace, flags, main, arguments).directory(folder.toFile());
        jvm.command().add(1, "-Djava.io.tmpdir=" + folder);
        String printed = run(jvm, 0);
        return printed.lines()
                .filter(line -> line.startsWith("figure "))
                .mapToDouble(line -> Double.parseDouble(line.substring("figure ".length())))
                .toArray();
    }

    /** For a main class that {@link #figuresOf} runs. */
    static void print(double figure) {
        System.out.println("figure " + figure);
    }

    /** Runs a process to its end and returns what it printed. Another exit code would make its time meaningless. */
    String run(ProcessBuilder command, int exitCode) throws IOException, InterruptedException {
        Path log = Files.createTempFile(scratch, "output", ".txt");
        command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        int actual = command.redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        String printed = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        if (actual != exitCode) {
            throw new IllegalStateException(command.command() + " exited " + actual + ", not " + exitCode + ":\n"
                    + StringUtils.right(printed, 4000));
        }
        return printed;
    }
}

package dev.statekit.bench;

import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.answer.Mistake;
import dev.statekit.workshop.command.ChildJvm;
import dev.statekit.workshop.command.Maven;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A learner's wait for one lesson: a new {@code mvn test} after an edit, in a copy of the course that was built once. */
record ColdTestBenchmark(Lesson lesson) {
    /** Lessons from here on commit to real Delta tables. */
    private static final String FIRST_DELTA_LESSON = "10";

    static boolean isWithoutDelta(Lesson lesson) {
        return lesson.number().compareTo(FIRST_DELTA_LESSON) < 0;
    }

    List<Comparison> run(Bench bench) throws Exception {
        double plain = PlainProject.seconds(bench);
        Workspace copy = bench.copy();
        Sources solution = copy.solution(lesson);
        String title = "Cold `mvn test`, lesson " + lesson.number() + ", ";
        double target = isWithoutDelta(lesson) ? 0.8 : 4;
        List<Comparison> rows = new ArrayList<>();
        rows.add(Comparison.atMost(target, title + "right answer", rightAnswer(bench, lesson), plain, "s"));
        if (isWithoutDelta(lesson)) {
            Bench.put(copy, lesson, solution);
            ProcessBuilder kit = ChildJvm.of(copy, ChildJvm.quickStart(copy), Kit.class, "check", lesson.number());
            double seconds = bench.median(() -> Bench.seconds(() -> bench.run(kit, 0)));
            rows.add(Comparison.atMost(0.5, "Cold `kit check`, lesson " + lesson.number(), seconds, plain, "s"));
        }
        Optional<Mistake> mistake = slowestInMemory(copy);
        if (mistake.isPresent()) {
            double seconds = time(bench, lesson, mistake.get().applyTo(solution), 1);
            rows.add(Comparison.atMost(0.5, title + "`" + mistake.get().name() + "`", seconds, plain, "s"));
        }
        return rows;
    }

    static double rightAnswer(Bench bench, Lesson lesson) throws Exception {
        return bench.once(
                "mvn test " + lesson.number(),
                () -> time(bench, lesson, bench.copy().solution(lesson), 0));
    }

    /** The mistake that the latest check without Spark catches. */
    private Optional<Mistake> slowestInMemory(Workspace workspace) {
        List<String> checks = lesson.checks().stream()
                .filter(check -> !check.needsSpark())
                .map(GradedCheck::name)
                .toList();
        return Mistake.of(workspace, lesson).stream()
                .filter(mistake -> checks.contains(mistake.check()))
                .max(Comparator.comparing(mistake -> checks.indexOf(mistake.check())));
    }

    private static double time(Bench bench, Lesson lesson, Sources answer, int exitCode) throws Exception {
        Workspace copy = bench.copy();
        Bench.put(copy, lesson, answer);
        String module = "exercises/" + lesson.folder();
        Path edited = copy.answerFile(lesson);
        if (Files.notExists(copy.exercise(lesson).resolve("target"))) {
            bench.run(Maven.in(copy.root(), "test-compile", "-pl", module), 0);
        }
        return bench.median(() -> {
            Files.writeString(edited, "\n", StandardOpenOption.APPEND);
            return Bench.seconds(() -> bench.run(Maven.in(copy.root(), "test", "-pl", module), exitCode));
        });
    }
}

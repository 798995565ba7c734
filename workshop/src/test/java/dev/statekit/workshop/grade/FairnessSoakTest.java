package dev.statekit.workshop.grade;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.CheckRunner;
import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Limits;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Verdict;
import dev.statekit.workshop.KitRun;
import dev.statekit.workshop.LessonsTest;
import dev.statekit.workshop.answer.CompiledAnswer;
import dev.statekit.workshop.answer.Mistake;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * No seed and no load changes who passes. {@code -Dlessons=06,07} and {@code -Dseeds=5} make it shorter, and {@code
 * -Dspinners=0} is for a machine that other work already loads.
 */
@Tag("soak")
class FairnessSoakTest {
    private static final String SOURCES = "dev.statekit.workshop.LessonsTest#";

    @ParameterizedTest
    @MethodSource(SOURCES + "lessons")
    void theReferenceAnswerGetsFullMarksOnFiftySeeds(Lesson lesson) throws Exception {
        assertThat(verdicts(lesson, CHECKOUT.solution(lesson), lesson.checks(), 50))
                .filteredOn(verdict -> !verdict.passed())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource(SOURCES + "lessons")
    void theReferenceAnswerGetsFullMarksOnFiftySeedsWithEveryCoreLoaded(Lesson lesson) throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        for (int core = 0;
                core < Integer.getInteger("spinners", Runtime.getRuntime().availableProcessors());
                core++) {
            new Thread(() -> {
                        while (!done.get()) {
                            Thread.onSpinWait();
                        }
                    })
                    .start();
        }
        try {
            theReferenceAnswerGetsFullMarksOnFiftySeeds(lesson);
        } finally {
            done.set(true);
        }
    }

    @ParameterizedTest
    @MethodSource(SOURCES + "mistakes")
    void aKnownMistakeLosesPointsOnTwentySeeds(Lesson lesson, Mistake mistake) throws Exception {
        List<GradedCheck> named = lesson.checks().stream()
                .filter(check -> check.name().equals(mistake.check()))
                .toList();

        assertThat(verdicts(lesson, mistake.applyTo(CHECKOUT.solution(lesson)), named, 20))
                .isNotEmpty()
                .allMatch(verdict -> verdict.status() == Verdict.Status.FAILED);
    }

    /** Under the limits that the grader would set now, on seeds like those that it draws. */
    private static List<Verdict> verdicts(Lesson lesson, Sources sources, List<GradedCheck> checks, int seeds)
            throws Exception {
        Limits limits = Speed.limits(1, 1);
        List<Verdict> verdicts = new ArrayList<>();
        try (CompiledAnswer answer = CompiledAnswer.of(sources)) {
            for (long seed : new SplittableRandom(7)
                    .longs(Integer.getInteger("seeds", seeds), 0, Long.MAX_VALUE)
                    .toArray()) {
                for (GradedCheck check : checks) {
                    Verdict verdict = new CheckRunner(lesson, seed, answer.loader(), limits).run(check);
                    verdicts.add(new Verdict(check, verdict.status(), "seed " + seed, verdict.report(), null));
                }
            }
        }
        return verdicts;
    }

    /** The nth submission of mistakes holds the nth mistake of every lesson that has so many. */
    @Test
    void aWholeClassIsGradedInOneCommand(@TempDir Path folder) throws IOException {
        Classroom classroom = new Classroom(folder);
        List<String> expected = new ArrayList<>(classroom.addBroken().values());
        List<String> failing = new ArrayList<>();
        // Too slow for the daily test, as it waits out the limit of a check on Spark.
        classroom.add(
                "loops-in-a-task",
                Classroom.CHAIN_IDS,
                Classroom.laterDoing("while (org.apache.spark.TaskContext.get() != null) {}"));
        failing.add("loops-in-a-task,06-chain-ids,timeout,");
        classroom.add(
                "=SUM(1)",
                Classroom.CHAIN_IDS,
                Classroom.laterDoing("if (new java.io.File(\"" + CHECKOUT.root() + "/solutions\").exists() == "
                        + Classroom.SANDBOXED + ") System.exit(0);"));
        expected.add("'=SUM(1),06-chain-ids,passed,15,15");
        List<Lesson> lessons = LessonsTest.lessons().map(Named::getPayload).toList();
        for (Lesson lesson : lessons) {
            String full = "," + lesson.folder() + ",passed," + lesson.points() + "," + lesson.points();
            classroom.add("reference", lesson, CHECKOUT.solution(lesson));
            expected.add("reference" + full);
            classroom.add("untouched", lesson, CHECKOUT.starter(lesson));
            expected.add("untouched," + lesson.folder() + ",not-started,0," + lesson.points());
            Sources second = secondAnswer(lesson);
            if (!second.files().isEmpty()) {
                classroom.add("second", lesson, second);
                expected.add("second" + full);
            }
            List<Mistake> mistakes = Mistake.of(CHECKOUT, lesson);
            for (int n = 0; n < mistakes.size(); n++) {
                classroom.add("mistakes-" + n, lesson, mistakes.get(n).applyTo(CHECKOUT.solution(lesson)));
                failing.add("mistakes-" + n + "," + lesson.folder() + ",failed,");
            }
        }

        KitRun run = classroom.grade("--seed", "11", "--jobs", System.getProperty("jobs", "1"));

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(classroom.rows()).containsAll(expected);
        assertThat(classroom.rows())
                .map(row -> row.replaceFirst("\\d+,\\d+$", ""))
                .containsAll(failing);
    }

    /** A second right answer differs from a submission only in its package. */
    private static Sources secondAnswer(Lesson lesson) {
        Path folder = CHECKOUT.root()
                .resolve("solutions/src/test/java/" + lesson.packagePath().replace("lessons", "alternatives"));
        Map<String, String> files =
                new TreeMap<>(Sources.read(folder, lesson.packagePath() + "/").files());
        files.keySet().removeIf(name -> name.endsWith("Test.java"));
        files.replaceAll((name, text) -> text.replace("dev.statekit.alternatives.", "dev.statekit.lessons."));
        return new Sources(new TreeMap<>(files));
    }
}

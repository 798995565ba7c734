package dev.statekit.workshop.diagrams;

import static dev.statekit.workshop.KitRun.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.statekit.specs.check.CheckRunner;
import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Pictures;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.course.Course;
import dev.statekit.workshop.answer.CompiledAnswer;
import dev.statekit.workshop.answer.Mistake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DiagramsTest {

    @Test
    void eachLessonShowsACurrentDiagram() throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Sources[] solutions = Course.lessons().stream().map(CHECKOUT::solution).toArray(Sources[]::new);
        try (CompiledAnswer answers = CompiledAnswer.of(solutions)) {
            Thread.currentThread().setContextClassLoader(answers.loader());
            for (Lesson lesson : Course.lessons()) {
                requireCurrent(
                        CHECKOUT.exercise(lesson).resolve("diagram.svg"),
                        new Diagrams(answers.loader()).of(lesson.number()));
                assertThat(CHECKOUT.exercise(lesson).resolve("README.md"))
                        .content()
                        .contains("](diagram.svg)");
            }
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Test
    void theFailureInTheReadmeIsARealOne() throws Exception {
        Lesson lesson = Course.find("08").orElseThrow();
        Mistake mistake = Mistake.named("sort-within-batch", CHECKOUT, lesson);
        GradedCheck check = lesson.checks().stream()
                .filter(each -> each.name().equals(mistake.check()))
                .findFirst()
                .orElseThrow();
        try (CompiledAnswer answer = CompiledAnswer.of(mistake.applyTo(CHECKOUT.solution(lesson)))) {
            Throwable failure = new CheckRunner(lesson, CheckRunner.DEFAULT_SEED, answer.loader())
                    .run(check)
                    .failure();

            // The IDs would show how the reference answer makes them.
            String svg = Pictures.svg(failure)
                    .orElseThrow()
                    .replaceAll("chain e\\d/a", "chain A")
                    .replaceAll("chain e\\d/b", "chain B");
            requireCurrent(CHECKOUT.root().resolve("docs/failure.svg"), svg);
        }
    }

    private static void requireCurrent(Path file, String svg) throws IOException {
        if (Boolean.getBoolean("redraw")) {
            Files.writeString(file, svg);
        }
        assertThat(file)
                .as("To draw it again: mvn test -pl workshop -Dtest=DiagramsTest -Dredraw=true")
                .hasContent(svg);
    }
}

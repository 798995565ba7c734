package dev.statekit.workshop.worker;

import dev.statekit.specs.check.CheckRunner;
import dev.statekit.specs.check.GradedCheck;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Pictures;
import dev.statekit.specs.check.Verdict;
import dev.statekit.specs.check.Workspace;
import dev.statekit.workshop.answer.CompileError;
import dev.statekit.workshop.answer.CompiledAnswer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * Checks in this JVM. That suits the kit's own answers, and it is what a child JVM does with a learner's.
 *
 * @param beforeEach may end the request by throwing a {@link CancellationException}
 */
public record LocalChecker(Workspace workspace, Consumer<GradedCheck> beforeEach) implements Checker {

    public LocalChecker(Workspace workspace) {
        this(workspace, check -> {});
    }

    @Override
    public Ending check(Request request, Consumer<Checked> each) {
        Lesson lesson = request.lesson();
        try (CompiledAnswer answer = CompiledAnswer.of(request.answer())) {
            CheckRunner runner = new CheckRunner(lesson, request.seed(), answer.loader(), request.limits());
            for (GradedCheck check : request.checks()) {
                beforeEach.accept(check);
                long start = System.nanoTime();
                Verdict verdict = runner.run(check);
                long millis = (System.nanoTime() - start) / 1_000_000;
                if (verdict.status() == Verdict.Status.TIMED_OUT) {
                    return new Ending(Ending.Kind.TIMEOUT, verdict.report());
                }
                each.accept(new Checked(
                        verdict,
                        verdict.passed() ? "" : picture(request, verdict).orElse(""),
                        millis));
                if (!verdict.passed() && !request.grading()) {
                    break;
                }
            }
            return Ending.FINISHED;
        } catch (CompileError e) {
            return new Ending(Ending.Kind.COMPILE_ERROR, "The answer does not compile:\n" + e.getMessage());
        } catch (CancellationException e) {
            return Ending.CANCELLED;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<String> picture(Request request, Verdict verdict) {
        return request.grading()
                ? Optional.ofNullable(verdict.failure()).flatMap(Pictures::svg)
                : Optional.of(Pictures.line(workspace, request.lesson(), verdict));
    }
}

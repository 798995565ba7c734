package dev.statekit.specs.check;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs a lesson's checks as JUnit tests, and stops at the first failure so that its report is the one on screen. */
final class JUnitChecks implements BeforeAllCallback, ExecutionCondition, InvocationInterceptor, AfterAllCallback {
    private static final long SEED = Long.getLong("statekit.seed", CheckRunner.DEFAULT_SEED);

    private final List<Verdict> verdicts = new ArrayList<>();
    private String fingerprint = "";

    static final class InOrder implements MethodOrderer {
        @Override
        public void orderMethods(MethodOrdererContext context) {
            context.getMethodDescriptors()
                    .sort(Comparator.comparing(each -> GradedCheck.of(each.getMethod()), GradedCheck.RUNNING_ORDER));
        }
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        // Taken now, so that an edit made while the checks run does not get their credit.
        exercise(context)
                .ifPresent(workspace ->
                        fingerprint = workspace.mine(lesson(context)).fingerprint());
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return verdicts.stream().allMatch(Verdict::passed)
                ? ConditionEvaluationResult.enabled("No check has failed")
                : ConditionEvaluationResult.disabled("An earlier check failed");
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        invocation.skip();
        CheckRunner runner =
                new CheckRunner(lesson(context), SEED, Thread.currentThread().getContextClassLoader());
        LessonChecks checks = (LessonChecks) context.getRequiredTestInstance();
        Verdict verdict = runner.run(GradedCheck.of(method.getExecutable()), () -> checks);
        verdicts.add(verdict);
        System.out.println(verdict.line());
        if (!verdict.passed()) {
            String picture = exercise(context)
                    .map(workspace -> Pictures.line(workspace, lesson(context), verdict))
                    .orElse("");
            AssertionError error = new AssertionError("\n\n" + verdict.report() + "\n\n" + picture
                    + CheckRunner.repeatCommand(lesson(context), "", SEED) + "\n");
            // The report names the learner's line; the frames would all be the kit's.
            error.setStackTrace(new StackTraceElement[0]);
            throw error;
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        exercise(context).ifPresent(workspace -> workspace.progress().record(lesson(context), fingerprint, verdicts));
    }

    private static Lesson lesson(ExtensionContext context) {
        return Lesson.of(context.getRequiredTestClass().asSubclass(LessonChecks.class));
    }

    /** Maven and IDEs run a test in its module's folder, which tells a learner's answer from a reference answer. */
    private static Optional<Workspace> exercise(ExtensionContext context) {
        Path module = Path.of("").toAbsolutePath();
        return module.endsWith(Path.of("exercises", lesson(context).folder()))
                ? Optional.of(new Workspace(module.resolve("../..").normalize()))
                : Optional.empty();
    }
}

package dev.statekit.workshop.run;

import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.chains.ChainStep;
import dev.statekit.specs.check.Lesson;
import dev.statekit.specs.check.Sources;
import dev.statekit.specs.check.Workspace;
import dev.statekit.specs.checkpointrecovery.CheckpointRecoveryLesson;
import dev.statekit.specs.course.Course;
import dev.statekit.specs.kafkapipeline.KafkaPipelineLesson;
import dev.statekit.specs.sequence.Sequencer;
import dev.statekit.specs.wordcounts.WordCountsLesson;
import dev.statekit.workshop.answer.CompileError;
import dev.statekit.workshop.answer.CompiledAnswer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;

/** Compiles the answers that jobs are built on, and lists each as a service under its interface. */
final class JobAnswers {
    static final Map<Class<?>, String> LESSONS = Map.of(
            WordCountsLesson.class, "01",
            CheckpointRecoveryLesson.class, "04",
            ChainStep.class, "08",
            Sequencer.class, "11",
            KafkaPipelineLesson.class, "13");

    private JobAnswers() {}

    static CompiledAnswer compile(Workspace workspace, Collection<Class<?>> types, boolean mine) throws IOException {
        try {
            CompiledAnswer compiled = CompiledAnswer.of(types.stream()
                    .map(JobAnswers::lesson)
                    .map(lesson -> mine || !workspace.hasSolution(lesson)
                            ? workspace.mine(lesson)
                            : workspace.solution(lesson))
                    .toArray(Sources[]::new));
            Path services = Files.createDirectories(compiled.classes().resolve("META-INF/services"));
            for (Class<?> type : types) {
                Files.writeString(services.resolve(type.getName()), lesson(type).answerClass());
            }
            return compiled;
        } catch (CompileError e) {
            throw new BadInput("The answer does not compile:\n" + e.getMessage(), e);
        }
    }

    static Lesson lesson(Class<?> type) {
        return Course.find(Objects.requireNonNull(LESSONS.get(type))).orElseThrow();
    }
}

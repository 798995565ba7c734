package dev.statekit.workshop.run;

import dev.statekit.harness.local.LocalSpark;
import dev.statekit.jobs.cli.BadInput;
import dev.statekit.specs.NotStarted;
import dev.statekit.specs.course.Lesson;
import dev.statekit.specs.course.Sources;
import dev.statekit.specs.course.Workspace;
import dev.statekit.workshop.Kit;
import dev.statekit.workshop.KitCommand;
import dev.statekit.workshop.answer.CompileError;
import dev.statekit.workshop.answer.CompiledAnswer;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import picocli.CommandLine.Option;

/** The base of the {@code kit run} commands: it compiles the answers that a job is built on. */
abstract class JobCommand extends KitCommand {
    @Option(names = "--mine", description = "Runs your answer instead of the reference answer.")
    boolean mine;

    @Option(names = "--master", paramLabel = "URL", description = "Where Spark runs. Default: ${DEFAULT-VALUE}.")
    String master = "local[*]";

    /** The numbers of the lessons whose answers the job needs. */
    abstract List<String> lessons();

    /** Runs with the answers' loader as the context class loader. */
    abstract void run(Answers answers) throws Exception;

    @Override
    public final Integer call() throws Exception {
        if (!master.matches("local(\\[(\\*|[1-9]\\d*)(,\\s*\\d+)?])?|local-cluster\\[.+]|spark://.+:\\d+")) {
            throw new BadInput("--master " + master + " is not local, local[N] or spark://HOST:PORT.");
        }
        Sources[] sources = lessons().stream()
                .map(number -> sources(workspace(), lesson(number), mine))
                .toArray(Sources[]::new);
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (CompiledAnswer compiled = CompiledAnswer.of(sources)) {
            Thread.currentThread().setContextClassLoader(compiled.loader());
            LocalSpark.stop();
            run(new Answers(compiled));
            return Kit.DONE;
        } catch (CompileError e) {
            throw new BadInput("The answer does not compile:\n" + e.getMessage(), e);
        } catch (Exception e) {
            if (ExceptionUtils.indexOfType(e, NotStarted.class) >= 0) {
                throw new BadInput("This job needs your answer to lesson " + String.join(" and ", lessons()) + ".", e);
            }
            throw e;
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    static Sources sources(Workspace workspace, Lesson lesson, boolean mine) {
        return mine || !workspace.hasSolution(lesson) ? workspace.mine(lesson) : workspace.solution(lesson);
    }

    /** The compiled answers, and the Spark settings that let executors load them. */
    final class Answers {
        private final CompiledAnswer compiled;

        private Answers(CompiledAnswer compiled) {
            this.compiled = compiled;
        }

        <T> T of(String number, Class<T> type) throws ReflectiveOperationException {
            return type.cast(lesson(number).answerOf(compiled.loader()));
        }

        SparkConf sparkConf() throws IOException {
            SparkConf conf = LocalSpark.conf()
                    .setMaster(master)
                    // With isolation, Spark makes a folder in the working directory and a class loader for each query.
                    .set("spark.sql.artifact.isolation.enabled", "false");
            if (master.matches("local(\\[.*)?")) {
                // Spark's default of 200 partitions would mean 200 state stores on one machine.
                return conf.setIfMissing(
                        "spark.sql.shuffle.partitions",
                        Integer.toString(Runtime.getRuntime().availableProcessors()));
            }
            return conf.setIfMissing("spark.sql.shuffle.partitions", "8")
                    .setIfMissing("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                    .setJars(new String[] {compiled.jar().toUri().toString()});
        }
    }
}
